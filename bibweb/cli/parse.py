"""`bibweb parse`: reference strings to fields and records."""

import argparse
import json
import os
import sys
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from functools import partial
from io import TextIOWrapper
from itertools import chain, islice
from pathlib import Path
from typing import Any

from bibweb.cli import options
from models_ml import pipeline
from models_ml.records import ParsedReference


def as_json(reference: ParsedReference, threshold: float) -> dict[str, Any]:
    return {
        "text": reference.text,
        "spans": reference.spans,
        "confidence": round(reference.confidence, 6),
        "flagged": reference.confidence < threshold,
        "doubts": [doubt.kind for doubt in reference.doubts],
        "csl": reference.csl,
    }


def _jsonl(reference: ParsedReference, threshold: float) -> str:
    line = json.dumps(as_json(reference, threshold), ensure_ascii=False)
    # JSON allows these in a string, but many readers would end the line at them.
    for mark in "\u0085\u2028\u2029":
        line = line.replace(mark, f"\\u{ord(mark):04x}")
    return line + "\n"


def _table(reference: ParsedReference, threshold: float) -> str:
    if not reference.text.strip():
        return ""
    verdict = [f"{reference.confidence:.3f}", *["needs review"] * (reference.confidence < threshold)]
    rows = [(label, reference.text[start:end]) for start, end, label in reference.spans]
    rows.append(("confidence", ", ".join(verdict + [doubt.kind for doubt in reference.doubts])))
    return "".join([reference.text, "\n", *(f"  {name:<13}{value}\n" for name, value in rows), "\n"])


_FORMATS = {"text": _table, "jsonl": _jsonl}


def _render(lines: list[str], form: str, threshold: float) -> str:
    return "".join(_FORMATS[form](reference, threshold) for reference in pipeline.parse(lines))


def _in_parallel(
    render: Callable[[list[str]], str], batches: Iterator[list[str]], jobs: int
) -> Iterator[str]:
    first = list(islice(batches, 2))
    if len(first) < 2 or jobs == 1:
        yield from map(render, chain(first, batches))
        return
    from models_ml.tag.tagger import load_tagger

    load_tagger()  # before the fork, so that the processes share its vocabulary
    # `Executor.map` would read the whole input ahead.
    with ProcessPoolExecutor(jobs) as pool:
        pending: deque[Future[str]] = deque()
        for batch in chain(first, batches):
            pending.append(pool.submit(render, batch))
            if len(pending) > 2 * jobs:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


def _arguments(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bibweb parse", description="Parse references, one on each line.")
    parser.add_argument("file", help="a text file, or - for standard input")
    parser.add_argument(
        "--list", action="store_true", help="one paper's list: a dash repeats the previous authors"
    )
    parser.add_argument("--format", choices=_FORMATS, default="text")
    options.add_threshold(parser)
    parser.add_argument(
        "--encoding", default="utf-8-sig", help="of the input, such as cp932 or utf-16 (UTF-8)"
    )
    options.add_jobs(parser)
    return parser.parse_args(argv)


def main(argv: list[str]) -> int:
    arguments = _arguments(argv)
    # The matrices are tiny, and numpy's idle threads would only take time from the other processes.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        source = sys.stdin.buffer if arguments.file == "-" else Path(arguments.file).open("rb")  # noqa: SIM115
        with TextIOWrapper(source, encoding=arguments.encoding) as file:
            lines = (line.removesuffix("\n") for line in file)
            if arguments.list:
                write = partial(_FORMATS[arguments.format], threshold=arguments.threshold)
                output: Iterator[str] = map(write, pipeline.parse(lines, as_list=True))
            else:
                render = partial(_render, form=arguments.format, threshold=arguments.threshold)
                output = _in_parallel(render, pipeline.batched(lines), arguments.jobs)
            sys.stdout.buffer.writelines(map(str.encode, output))
    except UnicodeError:
        encoding = arguments.encoding.removesuffix("-sig")
        problem = f"{arguments.file} is not {encoding} text: give its --encoding, or use extract for a PDF"
    except BrokenPipeError:
        raise
    except (OSError, LookupError, ValueError) as error:
        problem = str(error)
    else:
        return 0
    print(f"bibweb parse: {problem}", file=sys.stderr)
    return 1
