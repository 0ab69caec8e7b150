"""Second thoughts about doubtful lines, from the paragraphs that they are in."""

from collections.abc import Sequence
from math import exp, log
from statistics import median

from models_ml.pdf.lines import Line
from models_ml.segment.cues import Cues

_CERTAIN = 0.999
_UNDER_A_HEADING = 12  # Lines.
_LONGEST_UNDATED = 8  # Lines.
_NEAR = 40  # Lines.
_CITING = frozenset({"dated", "initials", "issue", "range"})
_NO_ENTRY = frozenset({"prose", "cites", "leader"})


def under_bare_headings(lines: Sequence[Line], cues: Sequence[Cues], chances: Sequence[float]) -> list[int]:
    """The run of dated lines under each list's heading at which next to nothing was found."""
    missed: list[int] = []
    for heading in (index for index, cue in enumerate(cues) if cue.heading == "list"):
        first = range(heading + 1, min(heading + 1 + _UNDER_A_HEADING, len(cues)))
        dated = [index for index in first if _is_dated(cues[index])]
        if len(dated) < 3 or any(cues[index].heading for index in range(first.start, dated[2])):
            continue
        if sum(chances[index] > 0.5 for index in dated) > 1:
            continue
        last = dated[0]
        for index in range(last + 1, len(cues)):
            larger = lines[index].size > 1.12 * lines[dated[0]].size
            if cues[index].heading or larger or index - last > _LONGEST_UNDATED:
                break
            last = index if _is_dated(cues[index]) else last
        missed += range(heading + 1, last + 1)
    return missed


def agree_within_paragraphs(lines: Sequence[Line], inside: list[float]) -> None:
    """A paragraph is in the list or out of it as a whole, so its lines share their mean odds."""
    start = 0
    for end in range(1, len(lines) + 1):
        if end < len(lines) and _wraps(lines[end - 1], lines[end]):
            continue
        own = [min(max(chance, 1 - _CERTAIN), _CERTAIN) for chance in inside[start:end]]
        if min(own) <= 0.5 < max(own) and end - start <= _LONGEST_UNDATED:
            mean = 1 / (1 + exp(sum(log(1 / chance - 1) for chance in own) / len(own)))
            for index in range(start, end):
                if (inside[index] > 0.5) != (mean > 0.5):
                    inside[index] = min(max(mean, 0.2), 0.8)  # Doubtful enough to be reviewed.
        start = end


def strays(lines: Sequence[Line], inside: Sequence[float], starts: dict[int, float]) -> list[int]:
    """Doubtful lines that would carry on an entry from afar, though it had ended on a short line."""
    found: list[int] = []
    last, width = -1, 0.0
    for index, chance in starts.items():
        line, above = lines[index], lines[last]
        if chance <= 0.5 and inside[index] < 0.9 and above.right - above.left < 0.8 * width:
            far = line.column == above.column and line.baseline - above.baseline > 2.6 * line.size
            if (far or index > last + 1) and index - 2 not in found[-2:]:
                found.append(index)
                continue
        last, width = index, max(width * (chance <= 0.5), line.right - line.left)
    return found


def look_alikes(lines: Sequence[Line], cues: Sequence[Cues], members: Sequence[int]) -> list[int]:
    """Lines among or just after the list's that were left out, though they cite in the list's own type.

    This asks no CRF, so it holds where they are sure and wrong.
    """
    size, listed = median(lines[index].size for index in members), set(members)
    near = neighbourhood(members, len(lines), _NEAR)
    alike = [
        index
        for index in near
        if index > members[0] and index not in listed and abs(lines[index].size - size) < 0.04 * size
        if _is_dated(cues[index]) and not _CITING.isdisjoint(cues[index].content)
    ]
    return alike if len(alike) >= 3 else []


def neighbourhood(members: Sequence[int], count: int, margin: int) -> list[int]:
    near: list[int] = []
    for member in members:
        near += range(max(member - margin, near[-1] + 1 if near else 0), min(member + margin + 1, count))
    return near


def _is_dated(cue: Cues) -> bool:
    return "year" in cue.content and _NO_ENTRY.isdisjoint(cue.content)


def _wraps(above: Line, line: Line) -> bool:
    """Whether the line's first word had no room on the line above, in the same type."""
    return (
        line.column == above.column
        and line.baseline - above.baseline < 1.75 * line.size
        and abs(line.size - above.size) < 0.02 * line.size
        and above.right > line.right - 3 * line.size
        and above.right - above.left > 15 * line.size
        and not (above.text.endswith((".", "。", "．")) and line.left < above.left + 0.3 * line.size)
    )
