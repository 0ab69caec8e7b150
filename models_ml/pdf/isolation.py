"""Running the PDF library in another process, so that a file that hangs or crashes it fails alone.

The process is a plain subprocess, which a daemonic Celery child may start and a threaded caller
cannot deadlock. It is kept for the next call, and ends when its caller does.
"""

import atexit
import contextlib
import gc
import os
import pickle
import resource
import signal
import subprocess
import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

from models_ml.documents import UnreadableError
from models_ml.pdf.limits import MAX_MEMORY, SECONDS_PER_FILE

T = TypeVar("T")
_START = (
    "import sys; sys.path[:] = sys.argv[1:]; from models_ml.pdf.isolation import serve; serve()"  # fmt: skip
)
_idle: list["subprocess.Popen[bytes]"] = []
_serving = False


def isolated(function: Callable[..., T], *arguments: Any, seconds: float = SECONDS_PER_FILE) -> T:
    """Call a module-level function under the time and memory limits. Safe from any thread."""
    request = pickle.dumps((function, arguments, seconds, dict(os.environ)))
    process = _take()
    assert process.stdin and process.stdout
    try:
        process.stdin.write(request)
        process.stdin.flush()
        succeeded, outcome = pickle.load(process.stdout)
    except (EOFError, BrokenPipeError, pickle.UnpicklingError):
        process.wait()
        _stop(process)
        if process.returncode == -signal.SIGALRM:
            raise UnreadableError("timeout", "Reading the PDF ran past the time limit.") from None
        raise UnreadableError("crashed", "The file crashed the PDF library.") from None
    except BaseException:
        _stop(process)
        raise
    if isinstance(outcome, MemoryError):
        _stop(process)
        message = f"Reading the PDF needs more than the limit of {MAX_MEMORY >> 30} GB of memory."
        raise UnreadableError("out_of_memory", message)
    _idle.append(process)
    if not succeeded:
        raise outcome
    return cast(T, outcome)


def allow(seconds: float) -> None:
    """Extend the time limit of the isolated call that is running, if there is one."""
    if _serving:
        signal.setitimer(signal.ITIMER_REAL, signal.getitimer(signal.ITIMER_REAL)[0] + seconds)


def serve() -> None:
    """The other process. SIGALRM has no handler, so it ends even a loop inside C code."""
    global _serving
    _serving = True
    os.nice(5)  # The caller comes first: it is tagging the last file, or answering a librarian.
    gc.set_threshold(200_000)  # A document is a great many small objects, and next to no cycles.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # MuPDF prints to standard output.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with contextlib.suppress(ValueError):  # A lower limit is already set, or macOS has none.
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    with contextlib.suppress(EOFError, BrokenPipeError), answers:
        while True:
            function, arguments, seconds, environment = pickle.load(sys.stdin.buffer)
            if environment != os.environ:
                os.environ.clear()
                os.environ.update(environment)
            signal.setitimer(signal.ITIMER_REAL, seconds)
            answer = _answer(function, arguments)
            signal.setitimer(signal.ITIMER_REAL, 0)
            answers.write(answer)
            answers.flush()


def _answer(function: Callable[..., Any], arguments: tuple[Any, ...]) -> bytes:
    try:
        return pickle.dumps((True, function(*arguments)))
    except Exception as error:
        if type(error).__module__.startswith("pymupdf"):  # These cannot be pickled.
            return pickle.dumps((False, UnreadableError("damaged", f"The PDF is damaged: {error}")))
        return pickle.dumps((False, error))


def _take() -> "subprocess.Popen[bytes]":
    with contextlib.suppress(IndexError):
        while (process := _idle.pop()).poll() is not None:
            _stop(process)
        return process
    command = [sys.executable, "-c", _START, *sys.path]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def _stop(process: "subprocess.Popen[bytes]") -> None:
    with contextlib.suppress(BrokenPipeError), process:
        process.kill()


@atexit.register
def _stop_idle() -> None:
    while _idle:
        _stop(_idle.pop())


# A forked child must not talk to its parent's processes.
os.register_at_fork(after_in_child=_idle.clear)
