"""Splitting and joining references' text and boxes, as a librarian mends a list."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from models_ml.documents import Box
from models_ml.segment.hyphens import Hyphens
from models_ml.segment.joining import join_lines
from models_ml.segment.markers import marker_of
from models_ml.spans import Span

# What stands just before a cut and belongs after it: a list's number, or an opening bracket or quote.
_LEADS_IN = re.compile(r"(?:[\[［]\d{1,4}[\]］]\s*)?[\[［(（「『“„«]*$")
_NEARLY = 4  # letters: a cut this close to a line's end is at its end


def without_marker(text: str) -> str:
    """A bare number or a bracketed word may be the reference's own, and stays."""
    marker = marker_of(text)
    return text[marker.end :] if marker and marker.style not in {"0", "key"} else text


def joined(lines: Sequence[str]) -> str:
    return join_lines(lines, Hyphens(lines))


def split_text(text: str, at: int) -> tuple[str, str]:
    """The second half starts at `at`, without its number in the list."""
    lead = _LEADS_IN.search(text, max(at - 20, 0), at)
    at = lead.start() if lead else at
    return text[:at].strip(), without_marker(text[at:].strip())


def letters(text: str) -> int:
    return sum(map(str.isalnum, text))


def split_boxes(boxes: Sequence[Box], sizes: Sequence[float], tail: int) -> tuple[list[Box], list[Box]]:
    """Share out lines of `sizes` letters. It counts `tail` from the end, where no number was dropped."""
    left = float(tail)
    for at in range(len(boxes) - 1, -1, -1):
        if at and abs(left - sizes[at]) <= _NEARLY:
            return list(boxes[:at]), list(boxes[at:])
        if left < sizes[at] or not at:
            first, second = _cut(boxes[at], max(1 - left / max(sizes[at], 1), 0.05))
            return [*boxes[:at], first], [second, *boxes[at + 1 :]]
        left -= sizes[at]
    return [], []


def _cut(box: Box, share: float) -> tuple[Box, Box]:
    width, height = box.x1 - box.x0, box.y1 - box.y0
    if height > width:
        edge = round(box.y0 + height * share, 1)
        return box._replace(y1=edge), box._replace(y0=edge)
    edge = round(box.x0 + width * share, 1)
    return box._replace(x1=edge), box._replace(x0=edge)


def moved(spans: Sequence[Span], old: str, new: str) -> list[Span]:
    """The same stretches in a text that was changed. Those that did not survive are left out."""
    starts: dict[int, int] = {}
    ends: dict[int, int] = {}
    for change, low, high, new_low, new_high in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        for offset in range(low, high):
            if change == "equal":
                starts[offset], ends[offset] = new_low + offset - low, new_low + offset - low + 1
            elif change == "replace":
                starts[offset], ends[offset] = new_low, new_high
    kept: list[Span] = []
    for start, end, label in spans:
        if inside := [offset for offset in range(start, end) if offset in starts]:
            start, end = max(starts[inside[0]], kept[-1].end if kept else 0), ends[inside[-1]]
            kept += [Span(start, end, label)] * (start < end)
    return kept
