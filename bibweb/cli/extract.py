"""`bibweb extract`: PDFs to the records of their references."""

import argparse
import json
import os
import shutil
import sys
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from bibweb.cli import options
from bibweb.cli.parse import as_json
from models_ml import pipeline
from models_ml.documents import FoundReference, Segmentation, UnreadableError
from models_ml.records import ParsedReference

Result = dict[str, Any]
_WARNINGS = {
    "no_list": "No reference list was found.",
    "numbering_gap": "The list's numbering skips {}.",
    "cited_not_listed": "The text cites {}, which the list lacks.",
    "lines_left_out": "Lines that may be references were left out on page {}.",
    "page_without_text": "There is no usable text on page {}.",
    "ocr_unavailable": "Some pages need OCR. Run `apt install {}` and try again.",
}


def _files(paths: list[str]) -> Iterator[str]:
    """A folder that holds no PDF is passed on, to be reported like any other bad input."""
    for path in paths:
        inside = Path(path).rglob("*.[pP][dD][fF]") if path != "-" and Path(path).is_dir() else ()
        yield from [str(file) for file in sorted(inside) if not file.is_dir() and file.name[:2] != "._"] or [
            path
        ]


def _segment(name: str) -> Segmentation:
    if name == "-":
        with NamedTemporaryFile(suffix=".pdf") as copy:
            shutil.copyfileobj(sys.stdin.buffer, copy)
            copy.flush()
            return pipeline.segment(Path(copy.name))
    if Path(name).is_dir():
        raise UnreadableError("missing", "The folder holds no PDF.")
    return pipeline.segment(Path(name))


def _in_order(
    names: Iterator[str], pool: ThreadPoolExecutor, ahead: int
) -> Iterator[tuple[str, Future[Segmentation]]]:
    pending: deque[tuple[str, Future[Segmentation]]] = deque()
    for name in names:
        pending.append((name, pool.submit(_segment, name)))
        if len(pending) > ahead:
            yield pending.popleft()
    yield from pending


def _reference(source: FoundReference, parsed: ParsedReference, threshold: float) -> Result:
    boxes = [[round(value, 1) for value in box] for box in source.boxes]
    return as_json(parsed, threshold) | {"boxes": boxes}


def _result(name: str, reading: Future[Segmentation], threshold: float) -> Result:
    try:
        found = reading.result()
    except UnreadableError as error:
        return {"pdf": name, "error": error.message, "kind": error.kind}
    parsed = pipeline.parse_found(found.references)
    return {
        "pdf": name,
        "paper": found.paper,
        "paper_confidence": round(found.paper_confidence, 6),
        "references": [_reference(*pair, threshold) for pair in zip(found.references, parsed, strict=True)],
        "warnings": [
            {"kind": kind, "detail": detail, "message": _WARNINGS[kind].format(detail)}
            for kind, detail in found.warnings
        ],
    }


def _jsonl(result: Result) -> str:
    return json.dumps(result, ensure_ascii=False) + "\n"


def _text(result: Result) -> str:
    if "error" in result:
        return f"{result['pdf']}\n  error: {result['error']}\n\n"
    references = result["references"]
    lines = [
        result["pdf"],
        *(f"  {name}: {result['paper'][name]}" for name in ("title", "DOI") if name in result["paper"]),
    ]
    lines += [f"  warning: {warning['message']}" for warning in result["warnings"]]
    lines.append(f"  references: {len(references)}, to review (?): {sum(r['flagged'] for r in references)}")
    lines += [
        f"{n:>5} {'?' if r['flagged'] else ' '} {r['confidence']:.2f}  {r['text']}"
        for n, r in enumerate(references, 1)
    ]
    return "\n".join(lines) + "\n\n"


_FORMATS = {"text": _text, "jsonl": _jsonl}


def _arguments(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="bibweb extract", description="Find and parse the references in PDFs."
    )
    parser.add_argument(
        "paths", nargs="+", metavar="PDF", help="a PDF, a folder of them, or - for standard input"
    )
    parser.add_argument("--format", choices=_FORMATS, default="text")
    options.add_threshold(parser)
    options.add_jobs(parser)
    return parser.parse_args(argv)


def main(argv: list[str]) -> int:
    arguments = _arguments(argv)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    status = 0
    # Each thread waits for a process that reads one PDF, while this one tags what has been read.
    # The readers give way to it, so that it is not left to finish alone on one core.
    pool = ThreadPoolExecutor(arguments.jobs, initializer=os.nice, initargs=(5,))
    try:
        for name, reading in _in_order(_files(arguments.paths), pool, 16 * arguments.jobs):
            result = _result(name, reading, arguments.threshold)
            if "error" in result:
                status = 1
                if not (arguments.format == "text" and sys.stdout.isatty()):
                    print(f"bibweb extract: {name}: {result['error']}", file=sys.stderr)
            sys.stdout.buffer.write(_FORMATS[arguments.format](result).encode(errors="backslashreplace"))
            sys.stdout.buffer.flush()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return status
