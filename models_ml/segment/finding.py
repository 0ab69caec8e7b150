"""Features for the first pass, which looks at every line and finds roughly where the lists are."""

from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from models_ml.pdf.lines import Line
from models_ml.segment.cues import Cues
from models_ml.segment.markers import runs

_NAMES = frozenset(
    {
        "family_initial",
        "vancouver",
        "initial_family",
        "family_given",
        "capital_family",
        "cjk_year",
        "cjk_name",
    }
)
_CITING = frozenset({"initials", "initial", "dated", "range", "issue", "venue", "part", "web"})
_WINDOW = 6
_SHARES = (0.01, 0.2, 0.4, 0.7)


def finding_features(lines: Sequence[Line], cues: Sequence[Cues]) -> list[list[str]]:
    rows = [
        [
            "bias",
            "opens:" + cue.opening,
            "ends:" + cue.ending,
            "heading:" + cue.heading,
            f"length:{bisect((4, 12, 30), len(line.text))}",
            *cue.content,
        ]
        for line, cue in zip(lines, cues, strict=True)
    ]
    for add in (_add_numbers, _add_sections, _add_layout, _add_surroundings):
        add(rows, lines, cues)
    return rows


def size_step(size: float, usual: float) -> int:
    return bisect((0.8, 0.93, 0.98, 1.02, 1.08, 1.25), size / usual)


def _add_numbers(rows: list[list[str]], lines: Sequence[Line], cues: Sequence[Cues]) -> None:
    for row, cue, run in zip(rows, cues, runs([cue.marker for cue in cues], 25), strict=True):
        if cue.marker:
            style = cue.marker.style if cue.marker.style in ("[0]", "0", "key", "bullet") else "0."
            row += [f"marker:{style}:{bisect((2, 4, 10), run)}", f"marked:{cue.opening in _NAMES}"]


def _add_sections(rows: list[list[str]], lines: Sequence[Line], cues: Sequence[Cues]) -> None:
    """Which heading a line stands under, and whether it is still set like the lines just after it."""
    last_list = max((i for i, cue in enumerate(cues) if cue.heading == "list"), default=-1)
    section, start, size, broken = "", -1, 1.0, False
    for index, (row, line, cue) in enumerate(zip(rows, lines, cues, strict=True)):
        outlook = "none" if last_list < 0 else "ahead" if index < last_list else "passed"
        if cue.heading:
            section, start, broken = cue.heading, index, False
            sizes = sorted(other.size for other in lines[index + 1 : index + 6]) or [1.0]
            size = sizes[len(sizes) // 2]
            continue
        row.append(f"under:{section}:{outlook}")
        if section in ("list", "sources"):
            broken = broken or index > start + 2 and line.size > 1.12 * size
            row.append(f"under:{section}:{size_step(line.size, size)}:{broken}")
        if index - start < 3:
            row.append(f"after:{section}:{index - start}")
        if outlook != "passed" and section not in ("list", "sources"):
            row.append(f"{outlook}:{bisect((0, 1, 3), lines[-1].page - line.page - 0.5)}")


def _add_layout(rows: list[list[str]], lines: Sequence[Line], cues: Sequence[Cues]) -> None:
    sizes: Counter[float] = Counter()
    for line, cue in zip(lines, cues, strict=True):
        sizes[round(line.size, 1)] += 10 if "prose" in cue.content else 1
    body = sizes.most_common(1)[0][0]
    step = 0.0
    for index, (row, line) in enumerate(zip(rows, lines, strict=True)):
        row.append(f"size:{bisect((0.97, 1.05, 1.25), line.size / body)}")
        if line.bold and len(line.text) < 45 and not (index and lines[index - 1].bold):
            row.append("turns_bold")
        if not index:
            continue
        above = lines[index - 1]
        row += [f"resized:{size_step(line.size, above.size)}", "above_ends:" + cues[index - 1].ending]
        if above.column != line.column:
            row.append("new_column")
            continue
        last_step, step = step, line.baseline - above.baseline
        shift = bisect((-5, -0.4, 0.4, 5), (line.left - above.left) / line.size)
        row += [
            f"shift:{shift}:{cues[index].opening in _NAMES}",
            f"gap:{bisect((0.9, 1.5, 2.2, 3.2), step / line.size)}",
            f"wider:{bisect((-0.2, 0.2, 1.2), (step - last_step) / line.size)}",
        ]


def _add_surroundings(rows: list[list[str]], lines: Sequence[Line], cues: Sequence[Cues]) -> None:
    signs = {
        "names": [cue.opening in _NAMES for cue in cues],
        "years": ["year" in cue.content for cue in cues],
        "citing": [not _CITING.isdisjoint(cue.content) for cue in cues],
        "prose": ["prose" in cue.content or "cites" in cue.content for cue in cues],
    }
    for name, flags in signs.items():
        sums = list(accumulate([False] * _WINDOW + flags + [False] * _WINDOW, initial=0))
        before, after = (
            [f"{name}_{side}:{bisect(_SHARES, count / _WINDOW)}" for count in range(_WINDOW + 1)]
            for side in ("before", "after")
        )
        for row, a, b, c in zip(rows, sums, sums[_WINDOW:], sums[2 * _WINDOW :], strict=False):
            row += (before[b - a], after[c - b])
