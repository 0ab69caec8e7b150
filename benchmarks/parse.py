"""Speed and memory of `bibweb parse`, against bert-base-cased in the same run.

It needs Linux and the train extra.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from models_ml.evaluation.references import dev_sets
from models_ml.jsonl import read_jsonl

LETTERS = str.maketrans("0123456789", "ghiklmnoru")


def bert_per_second(texts: list[str]) -> float:
    import torch
    from transformers import AutoModelForTokenClassification, AutoTokenizer

    torch.set_num_threads(2)
    name = "google-bert/bert-base-cased"
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForTokenClassification.from_pretrained(name, num_labels=47).eval()
    texts = sorted(texts, key=lambda text: len(tokenizer.tokenize(text)))
    start = time.perf_counter()
    with torch.inference_mode():
        for first in range(0, len(texts), 32):
            model(**tokenizer(texts[first : first + 32], padding=True, truncation=True, return_tensors="pt"))
    return len(texts) / (time.perf_counter() - start)


def megabytes(pid: int) -> float:
    """The memory of a process and its children, with what they share counted once."""
    try:
        own = Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0]
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except (OSError, IndexError):  # it has just ended
        return 0
    return int(own) * 1024 / 1e6 + sum(megabytes(int(child)) for child in children)


def run(texts: list[str]) -> tuple[float, float]:
    """Seconds and peak megabytes of the whole command, from its start."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "references.txt")
        path.write_text("".join(f"{text}\n" for text in texts), encoding="utf-8")
        command = [sys.executable, "-m", "bibweb", "parse", "--format", "jsonl", "--jobs", "2", str(path)]
        start, peak = time.perf_counter(), 0.0
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        while process.poll() is None:
            peak = max(peak, megabytes(process.pid))
            time.sleep(0.01 if len(texts) == 1 else 0.1)
        if process.returncode:
            raise SystemExit("bibweb parse failed")
        return time.perf_counter() - start, peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--lines", type=int, default=100_000, help="for the memory figure (%(default)s)")
    arguments = parser.parse_args()

    dev = [row["text"] for rows in dev_sets(arguments.data).values() for row in rows]
    papers = [row for path in arguments.data.glob("papers/*/gold.jsonl") for row in read_jsonl(path)]
    printed = [text for paper in papers for text in paper["references"]]
    Random(0).shuffle(dev)
    # A new word in many titles keeps the caches turning over.
    many = [
        text.replace(" of ", f" of {f'{n:x}'.translate(LETTERS)} ", 1)
        for n, text in enumerate(islice(cycle(printed + dev), arguments.lines))
    ]

    ratios, rates = [], []
    print(f"{'input':<24}{'lines':>9}{'bibweb/s':>10}{'BERT/s':>8}{'ratio':>7}")
    for name, texts in (("dev sets, five times", dev * 5), ("papers' lists, thrice", printed * 3)):
        baseline = bert_per_second(Random(0).sample(texts, 512))
        rates.append(len(texts) / run(texts)[0])
        ratios.append(rates[-1] / baseline)
        print(f"{name:<24}{len(texts):>9}{rates[-1]:>10.0f}{baseline:>8.1f}{ratios[-1]:>7.1f}")
    # The worst case needs both networks, as a line that is no reference does.
    cold = max(
        statistics.median(run([text])[0] for _ in range(5)) for text in (dev[0], "No reference at all")
    )
    seconds, peak = run(many)
    print(f"one line from a cold start: {cold:.2f} s\n{len(many)} lines: {seconds:.0f} s, {peak:.0f} MB")
    figures = {
        "references_per_second": min(rates),
        "times_bert": min(ratios),
        "cold_start_s": cold,
        "peak_mb": peak,
    }
    print(json.dumps({name: round(value, 2) for name, value in figures.items()}))


if __name__ == "__main__":
    main()
