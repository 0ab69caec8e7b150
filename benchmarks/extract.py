"""Speed of `bibweb extract` against refextract in the same run, and its time and memory on long theses.

It needs Linux, and `apt install poppler-utils libmagic1` for refextract, which it installs from PyPI
into a temporary environment.
"""

import argparse
import json
import shutil
import subprocess
import sys
import textwrap
import time
import venv
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import pymupdf
from parse import megabytes

from models_ml.jsonl import read_jsonl

REFEXTRACT = """
import sys, time, refextract
start = time.perf_counter()
for name in sys.argv[1:]:
    refextract.extract_references_from_file(name)
print(time.perf_counter() - start)
"""
CHAPTER_PAGES, CHAPTER_REFERENCES, PAGE_LINES = 50, 100, 48


def refextract_seconds(pdfs: list[Path], scratch: Path) -> float:
    venv.create(scratch / "venv", with_pip=True)
    python = scratch / "venv/bin/python"
    subprocess.run([python, "-m", "pip", "install", "-qqq", "refextract==1.1.7"], check=True)
    copies = [shutil.copyfile(pdf, scratch / pdf.name) for pdf in pdfs]  # It alters what it reads.
    done = subprocess.run([python, "-c", REFEXTRACT, *copies], capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"refextract failed:\n{done.stderr[-2000:]}")
    return float(done.stdout.split()[-1])


def run(pdfs: list[Path]) -> tuple[float, float, int]:
    """Seconds, peak megabytes and references of the whole command, from its start."""
    command = [sys.executable, "-m", "bibweb", "extract", "--format", "jsonl", "--jobs", "2", *map(str, pdfs)]
    with TemporaryFile() as output:
        start, peak = time.perf_counter(), 0.0
        process = subprocess.Popen(command, stdout=output)
        while len(pdfs) == 1 and process.poll() is None:
            peak = max(peak, sum(map(megabytes, [process.pid, *started_by_threads(process.pid)])))
            time.sleep(0.1)
        if process.wait():
            raise SystemExit("bibweb extract failed")
        seconds = time.perf_counter() - start
        output.seek(0)
        return seconds, peak, sum(len(json.loads(line)["references"]) for line in output)


def started_by_threads(pid: int) -> list[int]:
    """`megabytes` counts only the children of the main thread."""
    try:
        threads = [path for path in Path(f"/proc/{pid}/task").iterdir() if path.name != str(pid)]
        return [int(child) for path in threads for child in (path / "children").read_text().split()]
    except OSError:  # it has just ended
        return []


def thesis(pages: int, prose: list[str], references: list[str], path: Path) -> Path:
    """Chapters of 50 pages, each with its own 100 references."""
    document, body, entries = pymupdf.open(), cycle(prose), cycle(references)
    for chapter in range(1, pages // CHAPTER_PAGES + 1):
        rows = ["", "References", ""]
        for number, text in enumerate(islice(entries, CHAPTER_REFERENCES), 1):
            rows += textwrap.wrap(f"[{number}] {text}", 100, subsequent_indent=" " * 6)
        rows = [f"Chapter {chapter}", "", *islice(body, CHAPTER_PAGES * PAGE_LINES - len(rows) - 2), *rows]
        for start in range(0, len(rows), PAGE_LINES):
            page = document.new_page()
            page.insert_text((70, 90), rows[start : start + PAGE_LINES], fontname="tiro", lineheight=1.25)
            page.insert_text((290, 810), str(len(document)), fontname="tiro")
    document.save(path, deflate=True)
    return path


def prose_of(pdfs: list[Path]) -> list[str]:
    """The long paragraphs of the papers' second pages."""
    blocks = (
        block[4]
        for pdf in pdfs
        for page in pymupdf.open(pdf).pages(1, 2)
        for block in page.get_text("blocks")
    )
    text = " ".join(" ".join(block.split()) for block in blocks if len(block) > 500)
    return textwrap.wrap(text.encode("ascii", "ignore").decode(), 100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--papers", type=int, default=48, help="of papers/dev, for both (%(default)s)")
    parser.add_argument("--pages", type=int, default=1000, help="of the longest thesis (%(default)s)")
    arguments = parser.parse_args()
    folder = arguments.data / "papers/dev"
    gold = read_jsonl(folder / "gold.jsonl")
    pdfs = [folder / paper["pdf"] for paper in gold][: arguments.papers]
    references = [text for paper in gold for text in paper["references"] if text.isascii()]
    prose = prose_of([folder / paper["pdf"] for paper in gold if paper.get("fields")])

    with TemporaryDirectory() as scratch:
        baseline = len(pdfs) / refextract_seconds(pdfs, Path(scratch))
        rate = len(pdfs) / run(pdfs)[0]
        print(f"{'PDFs':>6}{'bibweb/s':>10}{'refextract/s':>14}{'ratio':>8}")
        print(f"{len(pdfs):>6}{rate:>10.2f}{baseline:>14.2f}{rate / baseline:>8.1f}\n")
        print(f"{'pages':>6}{'references':>12}{'found':>7}{'seconds':>9}{'ms/page':>9}{'MB':>6}")
        costs, peaks, shares = [], [], []
        for pages in (arguments.pages // 4, arguments.pages // 2, arguments.pages):
            chapters = max(pages // CHAPTER_PAGES, 1)
            pages, listed = chapters * CHAPTER_PAGES, chapters * CHAPTER_REFERENCES
            seconds, peak, found = run([thesis(pages, prose, references, Path(scratch, "thesis.pdf"))])
            costs.append(seconds / pages)
            peaks.append(peak)
            shares.append(found / listed)
            print(f"{pages:>6}{listed:>12}{found:>7}{seconds:>9.1f}{1000 * costs[-1]:>9.1f}{peak:>6.0f}")
    figures = {
        "pdfs_per_second": rate,
        "times_refextract": rate / baseline,
        "thesis_seconds": seconds,
        "thesis_cost_per_page_growth": costs[-1] / min(costs),
        "thesis_peak_mb": max(peaks),
        "thesis_share_found": min(shares),
    }
    print(json.dumps({name: round(value, 2) for name, value in figures.items()}))


if __name__ == "__main__":
    main()
