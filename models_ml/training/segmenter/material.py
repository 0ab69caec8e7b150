"""The labelled documents, and the text from which more are typeset."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from models_ml.jsonl import read_jsonl
from models_ml.pdf.lines import Line, is_cjk
from models_ml.pdf.reader import read_pdf
from models_ml.training.segmenter.align import align

_INCOMPLETE_GOLD = {"acl-scan-w00.pdf"}  # Its gold leaves out the list's second column.


class Example(NamedTuple):
    lines: list[Line]
    labels: list[str]


@dataclass
class Material:
    references: dict[str, list[str]]  # By source; Japanese ones are under "ja".
    prose: dict[bool, list[str]]  # The body of each paper, by whether it is Japanese.
    tails: list[list[Line]]  # What follows real lists.
    others: list[list[Line]]  # Each paper's lines outside its list, for their tables and footnotes.


def read_examples(folder: Path) -> dict[str, Example]:
    """The folder's PDFs by name. One whose gold does not match its text would mislead, so it is left out."""
    examples = {}
    for paper in read_jsonl(folder / "gold.jsonl"):
        lines = read_pdf(folder / paper["pdf"]).lines
        labels, missed = align(lines, paper["references"])
        if lines and not missed and paper["pdf"] not in _INCOMPLETE_GOLD:
            examples[paper["pdf"]] = Example(lines, labels)
    return examples


def read_references(data: Path) -> dict[str, list[str]]:
    files = {path.name: path for path in sorted((data / "references/train").glob("*.jsonl*"))}
    files["ja"] = data / "japanese/train.jsonl"
    return {name: [row["text"] for row in read_jsonl(path)] for name, path in files.items()}


def gather(references: dict[str, list[str]], examples: Sequence[Example]) -> Material:
    material = Material(references, {False: [], True: []}, [], [])
    for lines, labels in examples:
        outside = [line for line, label in zip(lines, labels, strict=True) if label == "O"]
        size = Counter(round(line.size) for line in outside).most_common(1)[0][0] if outside else 0
        body = [line.text for line in outside if round(line.size) == size and len(line.text) > 15]
        japanese = sum(bool(is_cjk(text)) for text in body) > len(body) / 3
        if len(body) > 40:
            material.prose[japanese].append(("" if japanese else " ").join(body))
            material.others.append(outside)
        last, run = [(label, len(list(run))) for label, run in groupby(labels)][-1]
        if last == "O" and 1 < run < len(lines):
            material.tails.append(lines[-run:][:60])
    return material
