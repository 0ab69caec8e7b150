"""Labelling a PDF's lines from the printed text of its references."""

import re
import unicodedata
from collections import defaultdict
from difflib import SequenceMatcher

from models_ml.pdf.lines import Line

_NOISE = re.compile(r"[\W_ˆˇ]+")
_LABEL = re.compile(r"\[[^\]]{1,30}\]|\W{0,2}\d{1,4}")
_REACH = 250  # Lines of a table or figure that may interrupt one reference.


def letters(text: str) -> str:
    return _NOISE.sub("", unicodedata.normalize("NFKD", text).casefold())


def align(lines: list[Line], references: list[str]) -> tuple[list[str], list[str]]:
    """Label each line B (first of a reference), I (its rest) or O. Also returns the references not found."""
    keys = [letters(line.text) for line in lines]
    starts: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for index, line in enumerate(lines):
        label = _LABEL.match(line.text)
        for key in {keys[index], letters(line.text[label.end() :]) if label else ""} - {""}:
            starts[key[:3]].append((index, key))
    labels, missed, last = ["O"] * len(lines), [], len(lines)
    for reference in reversed(references):
        wanted = letters(reference)
        free = [start for start in starts[wanted[:3]] if labels[start[0]] == "O"]
        # The same words may stand in a footnote too, so look first just before the next reference.
        for index, key in sorted(
            free, key=lambda start: (start[0] > last, abs(last - start[0]), -len(start[1]))
        ):
            if taken := _follow(wanted, key, index, keys, labels):
                for member in taken:
                    labels[member] = "I"
                labels[index], last = "B", index
                break
        else:
            missed.append(reference)
    for index in range(1, len(lines)):  # A full stop that has a line to itself.
        if not keys[index] and labels[index - 1] != "O" and len(lines[index].text) < 3:
            labels[index] = "I"
    return labels, missed[::-1]


def _follow(wanted: str, first: str, start: int, keys: list[str], labels: list[str]) -> list[int]:
    taken, done = [start], _opens(wanted, first)
    if not done:
        return []
    for index in range(start + 1, min(start + _REACH, len(keys))):
        if done >= len(wanted) or labels[index] == "B":
            break
        if length := _opens(wanted[done:], keys[index]):
            taken.append(index)
            done += length
    return taken if done >= len(wanted) - 2 else []


def _opens(wanted: str, key: str) -> int:
    """How many of the wanted letters the line accounts for, if it opens them."""
    if wanted.startswith(key):
        return len(key)
    if len(key) < 12 or key[:3] != wanted[:3] and key[4:9] not in wanted[:14]:
        return 0
    blocks = SequenceMatcher(None, key, wanted[: len(key) + 4], autojunk=False).get_matching_blocks()[:-1]
    return blocks[-1].b + blocks[-1].size if sum(block.size for block in blocks) >= 0.93 * len(key) else 0
