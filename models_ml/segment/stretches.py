"""The stretches of lines that the first pass took for lists, and how each is tied to a heading."""

from bisect import bisect
from collections.abc import Sequence
from typing import TypeVar

from models_ml.pdf.lines import Line
from models_ml.segment.cues import Cues

T = TypeVar("T")
_MARGIN = 40
_BREAK = 6  # So many other lines end a stretch.


def pick(items: Sequence[T], indices: Sequence[int]) -> list[T]:
    return [items[index] for index in indices]


def candidates(chances: Sequence[float]) -> list[int]:
    return [index for index, chance in enumerate(chances) if chance > 0.1]


def surest(chances: Sequence[float], cues: Sequence[Cues]) -> list[int]:
    """The lines on which to measure the list's style: those under a heading, if there are any."""
    floor = min(0.5, max(chances) / 2)
    stretches = _stretches([index for index, chance in enumerate(chances) if chance > floor], cues)
    first = next((place for place, stretch in enumerate(stretches) if _heading(stretch, cues) == "list"), 0)
    return [index for stretch in stretches[first:] for index in stretch]


def neighbourhood(members: Sequence[int], count: int) -> list[int]:
    """The lines that are in a list or near one."""
    near: list[int] = []
    for member in members:
        near += range(max(member - _MARGIN, near[-1] + 1 if near else 0), min(member + _MARGIN + 1, count))
    return near


def stretch_features(
    lines: Sequence[Line], cues: Sequence[Cues], chances: Sequence[float]
) -> dict[int, list[str]]:
    stretches = _stretches(candidates(chances), cues)
    headings = [_heading(stretch, cues) for stretch in stretches]
    headed = [place for place, heading in enumerate(headings) if heading == "list"]
    longest = max(map(len, stretches), default=0)
    features: dict[int, list[str]] = {}
    end, tied = 0, False  # Where the last stretch that hangs on a heading ended.
    for place, (stretch, heading) in enumerate(zip(stretches, headings, strict=True)):
        if heading == "list":
            tie = "headed"
        elif not headed:
            tie = f"alone:{heading}:{len(stretch) == longest}"
        elif place < headed[0]:
            tie = f"early:{heading}"
        else:
            near = lines[stretch[0]].page - lines[end].page < 2
            parted = (
                any(cue.heading in ("other", "notes") for cue in cues[end : stretch[0]]) if near else True
            )
            tie = "resumed" if tied and not parted else "late"
        tied = tie in ("headed", "resumed")
        end = stretch[-1]
        row = [f"stretch:{tie}", f"stretch:{tie}:{bisect((3, 6, 15), len(stretch))}"]
        if not tied:
            row += [
                f"stretch_page:{min(lines[stretch[0]].page, 1)}",
                f"stretch_run:{tie}:{_numbered_from(stretch, cues)}",
            ]
        features |= dict.fromkeys(range(stretch[0], end + 1), row)
    return features


def _stretches(members: Sequence[int], cues: Sequence[Cues]) -> list[list[int]]:
    stretches: list[list[int]] = []
    for index in members:
        if cues[index].heading:
            continue
        last = stretches[-1][-1] if stretches else -_BREAK - 1
        if index - last > _BREAK or any(cue.heading for cue in cues[last:index]):
            stretches.append([])
        stretches[-1].append(index)
    return stretches


def _heading(stretch: Sequence[int], cues: Sequence[Cues]) -> str:
    kinds = [cue.heading for cue in cues[max(0, stretch[0] - _BREAK) : stretch[0]] if cue.heading]
    return "list" if "list" in kinds and kinds[-1] in ("list", "sources") else kinds[-1] if kinds else ""


def _numbered_from(stretch: Sequence[int], cues: Sequence[Cues]) -> str:
    marker = cues[stretch[0]].marker
    return "unnumbered" if not marker or marker.number is None else "one" if marker.number == 1 else "more"
