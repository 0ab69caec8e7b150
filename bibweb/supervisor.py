"""Keeps a few child processes together: when one ends, or a signal comes, all stop."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Self

from billiard.util import set_pdeathsig  # type: ignore[attr-defined]

GRACE_SECONDS = 4  # a job that is cut short is taken up again by the sweeper


def _end_with_parent() -> None:
    with suppress(OSError):  # only Linux can
        set_pdeathsig(signal.SIGTERM)


class Supervisor:
    def __init__(self) -> None:
        self.children: dict[str, subprocess.Popen[bytes]] = {}
        self.stopping = False

    def __enter__(self) -> Self:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._on_signal)
        return self

    def _on_signal(self, *_: object) -> None:
        self.stopping = True

    def start(self, name: str, module: str, arguments: Sequence[str], pass_fds: Sequence[int] = ()) -> None:
        self.children[name] = subprocess.Popen(
            [sys.executable, "-P", "-m", module, *arguments],
            stdin=subprocess.DEVNULL,
            pass_fds=pass_fds,
            start_new_session=True,  # Ctrl-C reaches only the supervisor
            preexec_fn=_end_with_parent,
        )

    def wait(self) -> str | None:
        """Block until told to stop, or return the name of a child that ended by itself."""
        while not self.stopping:
            for name, child in self.children.items():
                if child.poll() is not None:
                    return name
            time.sleep(0.1)
        return None

    def __exit__(self, *_: object) -> None:
        for child in self.children.values():
            child.terminate()
        deadline = time.monotonic() + GRACE_SECONDS
        for child in self.children.values():
            with suppress(subprocess.TimeoutExpired):
                child.wait(max(0, deadline - time.monotonic()))
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)
            child.wait()
