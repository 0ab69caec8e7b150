"""Stretches of lines that look like references, and how each is tied to a list's heading."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median, mode
from typing import NamedTuple, TypeVar

from models_ml.pdf.lines import Line
from models_ml.segment.cues import Cues

T = TypeVar("T")
_BREAK = 6  # So many other lines end a stretch.
_LONGEST_INTERRUPTION = 4  # Pages of tables and figures.
_OF_A_WORK = frozenset({"year", "venue", "part", "web"})
TIED = ("headed", "counted", "resumed")


class Stretch(NamedTuple):
    """`tie` is one of TIED; or `early` or `late`, beside a list with a heading; or else `alone`."""

    members: list[int]
    heading: str
    tie: str


def pick(items: Sequence[T], indices: Sequence[int]) -> list[T]:
    return [items[index] for index in indices]


def stretches_of(
    lines: Sequence[Line], cues: Sequence[Cues], chances: Sequence[float], floor: float
) -> list[Stretch]:
    groups = _groups([index for index, chance in enumerate(chances) if chance > floor], cues)
    headings = [_heading(group, cues) for group in groups]
    # A table of contents has the heading too, with a stray line or two beneath.
    longest = max(map(len, groups), default=0)
    headed = [
        place
        for place, group in enumerate(groups)
        if headings[place] == "list"
        and (len(group) >= min(5, longest / 3) or lines[group[0]].page > 0.6 * lines[-1].page)
    ]
    counted = _counted(groups, cues)
    stretches: list[Stretch] = []
    end = None  # Where the last stretch that is tied to a heading ended.
    size = 1.0  # The size of that list's type.
    for place, (group, heading) in enumerate(zip(groups, headings, strict=True)):
        if headed and heading == "list":
            tie = "headed"
        elif place in counted:
            tie = "counted"
        elif not headed:
            tie = "alone"
        elif place < headed[0] or end is None:
            tie = "early"
        else:
            near = lines[group[0]].page - lines[end].page <= _LONGEST_INTERRUPTION
            alike = abs(_size(pick(lines, group)) / size - 1) < 0.08
            parted = not (near and alike) or any(
                cue.heading in ("other", "notes") for cue in cues[end : group[0]]
            )
            parted = parted and not (
                alike and _stands_beside(lines[group[0]], pick(lines, stretches[-1].members))
            )
            tie = "resumed" if not parted or heading == "sources" and (near or alike) else "late"
        end = group[-1] if tie in TIED else end
        size = _size(pick(lines, group)) if tie in ("headed", "counted") else size
        stretches.append(Stretch(group, heading, tie))
    return stretches


def foreign(stretches: Sequence[Stretch]) -> list[Stretch]:
    """Those that are not the paper's list: footnotes, another article's list, a publisher's back list."""
    longest = max((len(stretch.members) for stretch in stretches), default=0)
    return [
        stretch
        for stretch in stretches
        if stretch.tie in ("early", "late")
        or stretch.tie == "alone"
        and len(stretch.members) < min(8, longest / 2)
    ]


def implausible(lines: Sequence[Line], cues: Sequence[Cues], stretches: Sequence[Stretch]) -> Iterator[int]:
    """Lines that run across their page's list, and names with no heading and no works, as in a byline."""
    for members, _, tie in stretches:
        citing = sum(not _OF_A_WORK.isdisjoint(cues[index].content) for index in members)
        if tie == "alone" and citing < max(2, 0.1 * len(members)):
            yield from members
        for _, page in groupby(members, lambda index: lines[index].page):
            own = list(page)
            turns = [lines[index].turns for index in own]
            usual = mode(turns) if len(own) > 5 or len(set(turns)) == 1 else lines[members[0]].turns
            yield from (index for index in own if lines[index].turns != usual)


def _stands_beside(line: Line, others: Sequence[Line]) -> bool:
    """A list may run along the foot of a page, under columns of other text."""
    first = next((other for other in others if other.page == line.page), line)
    return line.left > first.right and abs(line.baseline - first.baseline) < 6 * line.size


def _size(lines: Sequence[Line]) -> float:
    return median(line.size for line in lines)


def _groups(members: Sequence[int], cues: Sequence[Cues]) -> list[list[int]]:
    groups: list[list[int]] = []
    for index in members:
        last = groups[-1][-1] if groups else -_BREAK - 1
        if index - last > _BREAK or any(cue.heading for cue in cues[last + 1 : index]):
            groups.append([])
        groups[-1].append(index)
    return groups


def _heading(group: Sequence[int], cues: Sequence[Cues]) -> str:
    kinds = [cue.heading for cue in cues[max(0, group[0] - 2 * _BREAK) : group[0] + 1] if cue.heading]
    return "list" if "list" in kinds and kinds[-1] in ("list", "sources") else kinds[-1] if kinds else ""


def _counted(groups: Sequence[list[int]], cues: Sequence[Cues]) -> set[int]:
    """The groups whose numbers run on into one another. Footnotes do so too, but a few at a time."""
    markers = [[(m.style, m.number) for i in group if (m := cues[i].marker) and m.number] for group in groups]
    counted: set[int] = set()
    numbered = [place for place, own in enumerate(markers) if own]
    for before, place in pairwise(numbered):
        style, number = markers[place][0]
        if (len(markers[before]) > 6 or before in counted) and (style, number - 1) in markers[before][-3:]:
            counted |= {before, place}
    return counted
