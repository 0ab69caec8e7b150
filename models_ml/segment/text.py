"""Finding the references in plain text: one on each line, or wrapped over several."""

import re
from collections.abc import Sequence
from itertools import pairwise

from models_ml.documents import Box, FoundReference, Notice, Segmentation, UnreadableError
from models_ml.locate import model_path
from models_ml.pdf.limits import MAX_TEXT_CHARACTERS
from models_ml.pdf.lines import Line, is_cjk
from models_ml.segment.cues import Cues, cues_of
from models_ml.segment.entries import build_entries
from models_ml.segment.hyphens import Hyphens
from models_ml.segment.labelling import Labelling, split_lines
from models_ml.segment.notices import numbering_notices
from models_ml.segment.style import marker_style, quantile

_UNPRINTED = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff]")  # With a terminal's colours.
_CUT_SHORT = frozenset({"hyphen", "comma", "function"})
_UNLIKELY = 0.3  # No break is made, but the entry is reviewed.
_WIDEST_WRAP = 135  # Characters. No program wraps text wider.


def segment_text(text: str) -> Segmentation:
    """Every line but a heading ends up in a reference. Raises UnreadableError past the size limit."""
    if len(text) > MAX_TEXT_CHARACTERS:
        raise UnreadableError(
            "too_large", f"The text is longer than the limit of {MAX_TEXT_CHARACTERS:,} characters."
        )
    rows = [row.rstrip().expandtabs(4) for row in _UNPRINTED.sub("", text).splitlines()]
    described = [(_line(row, number), cues_of(row.strip()[:1000])) for number, row in enumerate(rows) if row]
    described = [
        (line, cue)
        for line, cue in described
        if cue.heading not in ("list", "sources") and any(map(str.isalnum, line.text))
    ]
    if not described:
        return Segmentation((), (Notice("no_list", ""),), {}, 1.0, 0)
    lines, cues = [line for line, _ in described], [cue for _, cue in described]
    models, marker = model_path("segmenter"), marker_style(cues)
    if marker or _is_wrapped(lines, cues):
        starts, marker = split_lines(lines, cues, models)
        starts = _by_markers(starts, cues, marker) if marker else _by_blank_lines(starts, lines)
    else:
        starts = [1.0] + [0.6 if _runs_on(above, cue) else 1.0 for above, cue in pairwise(cues)]
    labelling = Labelling([1.0] * len(lines), dict(enumerate(starts)), marker, [])
    entries = build_entries(lines, labelling, Hyphens(rows))
    references = tuple(
        FoundReference(entry.reference.text, (), entry.reference.confidence) for entry in entries
    )
    warnings = numbering_notices([entry.number for entry in entries if entry.number is not None])
    return Segmentation(references, tuple(warnings), {}, 1.0, 0)


def _line(row: str, number: int) -> Line:
    """Set the row as a typewriter would, so that the CRF sees indents, blank lines and short last lines."""
    text = row.lstrip()
    left, right = (5.0 * _columns(part) for part in (row[: len(row) - len(text)], row))
    return Line(text, left, right, 12.0 * number, 10.0, "", "", False, Box(0, 0, 0, 0, 0))


def _columns(text: str) -> int:
    return len(text) + (0 if text.isascii() else sum(bool(is_cjk(c)) or c == "\u3000" for c in text))


def _runs_on(above: Cues, cue: Cues) -> bool:
    return (
        above.ending in _CUT_SHORT
        or cue.opening in ("lower", "digit", "year", "link", "cue", "kana", "bracket")
        and "initial" not in cue.content
        and "initials" not in cue.content
    )


def _is_wrapped(lines: Sequence[Line], cues: Sequence[Cues]) -> bool:
    if quantile((line.right / 5 for line in lines), 0.9) > _WIDEST_WRAP:
        return False
    pairs = list(pairwise(zip(lines, cues, strict=True)))
    continued = sum(
        b.baseline - a.baseline < 13 and (_runs_on(above, cue) or b.left > a.left)
        for (a, above), (b, cue) in pairs
    )
    dated = sum("year" in cue.content for cue in cues)
    return continued >= 0.15 * len(pairs) > 0 and dated < 0.85 * len(cues)


def _by_markers(starts: list[float], cues: Sequence[Cues], style: str) -> list[float]:
    """Typed numbers are surer than the CRF. It is left the numbers that are out of turn."""
    settled, last = [], None
    for chance, cue in zip(starts, cues, strict=True):
        marker = cue.marker if cue.marker and cue.marker.style == style else None
        if marker and (marker.number is None or last is None or marker.number == last + 1 or style[0] == "["):
            chance = 1.0
        if not marker and last is not None and chance < 0.9:
            chance = min(chance, _UNLIKELY)
        if marker and chance > 0.5:
            last = marker.number
        settled.append(chance)
    return settled


def _by_blank_lines(starts: list[float], lines: Sequence[Line]) -> list[float]:
    """Where blank lines part nearly all the entries, a break without one is unlikely."""
    parted = [True] + [line.baseline - above.baseline > 13 for above, line in pairwise(lines)]
    if sum(parted) < max(3, 0.8 * sum(chance > 0.5 for chance in starts)):
        return starts
    return [chance if blank else min(chance, _UNLIKELY) for chance, blank in zip(starts, parted, strict=True)]
