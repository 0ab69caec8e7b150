"""Features for the second pass, which settles the lists' ends and interruptions against their style."""

from bisect import bisect
from collections.abc import Sequence

from models_ml.pdf.lines import Line
from models_ml.segment.blocks import neighbourhood, under_bare_headings
from models_ml.segment.cues import Cues
from models_ml.segment.finding import size_step
from models_ml.segment.markers import runs
from models_ml.segment.stretches import foreign, pick, stretches_of
from models_ml.segment.style import ListStyle, typeface

_MARGIN = 40
_NEAR_A_LIST = 0.1
_SURE = 0.8


def trimming_features(
    lines: Sequence[Line], cues: Sequence[Cues], found: Sequence[list[str]], chances: Sequence[float]
) -> tuple[list[int], list[list[str]]]:
    """Choose the lines worth a second look, from the first pass's features and results, and describe them."""
    chances = list(chances)
    for index in under_bare_headings(lines, cues, chances):  # The first pass knew no list in such a style.
        chances[index] = max(chances[index], _SURE)
    if max(chances) <= _NEAR_A_LIST:
        return [], []
    stretches = stretches_of(lines, cues, chances, min(0.5, max(chances) / 2))
    others = {stretch.members[0] for stretch in foreign(stretches)}
    sure = [index for stretch in stretches if stretch.members[0] not in others for index in stretch.members]
    near = neighbourhood(
        [index for index, chance in enumerate(chances) if chance > _NEAR_A_LIST], len(lines), _MARGIN
    )
    style = ListStyle(pick(lines, sure), pick(cues, sure), pick(lines, near))
    rows = _against_style(pick(lines, near), pick(cues, near), style)
    _add_flow(rows, pick(lines, near), pick(chances, near), style)
    ties = {
        index: f"stretch:{stretch.tie}:{stretch.heading}:{bisect((3, 8), len(stretch.members))}"
        for stretch in stretches
        for index in stretch.members
    }
    for index, row in zip(near, rows, strict=True):
        row += [*found[index], ties.get(index, "no_stretch")]
    return near, rows


def _against_style(lines: Sequence[Line], cues: Sequence[Cues], style: ListStyle) -> list[list[str]]:
    markers = [cue.marker if cue.marker and cue.marker.style == style.marker else None for cue in cues]
    lengths = runs(markers, 120)
    longest = max(lengths)
    entries = [
        i
        for i, marker in enumerate(markers)
        if marker and (lengths[i] >= min(3, longest) or not marker.number)
    ]
    rows = []
    kind = "marked" if style.marker else "indented" if style.indent else "flush"
    unbroken = False  # Whether the line is in one block with a marked entry above it.
    for index, (line, cue) in enumerate(zip(lines, cues, strict=True)):
        level = style.level(line)
        share = style.faces[typeface(line.font)] / style.count
        row = [
            f"list_size:{size_step(line.size, style.size)}",
            f"face:{bisect((0.001, 0.05, 0.3), share)}",
            f"level:{kind}:{level}:{markers[index] is not None}",
            f"width:{bisect((0.25, 0.6, 0.9, 1.12), (line.right - line.left) / style.width)}:{level}",
        ]
        above = lines[index - 1] if index and lines[index - 1].column == line.column else None
        below = (
            lines[index + 1] if index + 1 < len(lines) and lines[index + 1].column == line.column else None
        )
        gap = "top"
        if above:
            step = line.baseline - above.baseline
            gap = (
                "tight"
                if step < 1.15 * style.leading
                else "usual"
                if step < 1.2 * style.widest_step
                else "wide"
            )
            short = above.right - above.left < 0.75 * style.width
            row.append(f"follows:{kind}:{gap}:{short}:{level}")
        if below:
            full = line.right - line.left > 0.8 * style.width
            tight = below.baseline - line.baseline < 1.15 * style.leading
            row.append(f"leads:{kind}:{level}:{style.level(below)}:{full}:{tight}")
        row += [f"list_gap:{gap}", f"{kind}:{level}:{cue.opening}"]
        if style.marker:
            place = bisect(entries, index)
            entry = place > 0 and entries[place - 1] == index
            unbroken = entry or unbroken and gap in ("tight", "top") and not cue.heading
            where = "before" if not place else "among" if place < len(entries) else "after"
            row.append("entry" if entry else f"entries:{where}:{unbroken}")
        rows.append(row)
    _add_blocks(rows, lines, cues, style)
    return rows


def _add_blocks(rows: list[list[str]], lines: Sequence[Line], cues: Sequence[Cues], style: ListStyle) -> None:
    """What the whole paragraph holds. Most references have a year; most subheadings and notices do not."""
    starts = [0]
    for index in range(1, len(lines)):
        above, line = lines[index - 1], lines[index]
        gap = line.column == above.column and line.baseline - above.baseline > 1.15 * style.leading
        closed = above.right - above.left < 0.75 * style.width and style.level(line) != "indent"
        if gap or closed or abs(line.size - above.size) > 0.1 * line.size:
            starts.append(index)
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        content = {name for cue in cues[start:end] for name in cue.content}
        shared = [f"block:{name}" for name in sorted(content)]
        shared += [f"block_opens:{cues[start].opening}", f"block:{min(end - start, 3)}:{'year' in content}"]
        for row in rows[start:end]:
            row += shared


def _add_flow(
    rows: list[list[str]], lines: Sequence[Line], chances: Sequence[float], style: ListStyle
) -> None:
    """A line in an unbroken run of the list's type belongs with the sure lines in it, whatever it says."""
    runs: list[list[int]] = []
    for index, line in enumerate(lines):
        if abs(line.size - style.size) > 0.04 * style.size or style.level(line) in ("outside", "near", "far"):
            continue
        above = lines[index - 1]
        close = line.column == above.column and line.baseline - above.baseline < 1.15 * style.widest_step
        if not (runs and runs[-1][-1] == index - 1 and close):
            runs.append([])
        runs[-1].append(index)
    for run in runs:
        sure = [index for index in run if chances[index] >= _SURE]
        hangs = len({style.level(lines[index]) for index in run}) > 1
        for index in run:
            before, after = bool(sure) and sure[0] < index, bool(sure) and sure[-1] > index
            rows[index].append(f"flow:{before}:{after}:{hangs}")
