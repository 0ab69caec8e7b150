"""What a numbered list's own numbers settle, however little or much a line looks like a reference."""

from collections.abc import Sequence
from itertools import pairwise

from models_ml.pdf.lines import Line
from models_ml.segment.cues import Cues
from models_ml.segment.stretches import pick
from models_ml.segment.style import ListStyle

_CHANCE = 0.8  # Low enough to have such an entry reviewed.
_REACH = 30  # Lines beyond the first and last entries.


def complete_sequence(lines: Sequence[Line], cues: Sequence[Cues], inside: list[float]) -> None:
    """Raise `inside` for the lines of entries whose numbers fill a gap, or carry on at either end."""
    members = [index for index, chance in enumerate(inside) if chance > 0.5]
    style = ListStyle(pick(lines, members), pick(cues, members)) if members else None
    if not style or "0" not in style.marker:
        return
    numbers = {
        index: cue.marker.number
        for index, cue in enumerate(cues)
        if cue.marker and cue.marker.style == style.marker and cue.marker.number is not None
        if abs(lines[index].size - style.size) < 0.12 * style.size
    }

    def take(index: int) -> None:
        inside[index] = max(inside[index], _CHANCE)
        for after in range(index + 1, len(lines)):
            if after in numbers or not _runs_on(lines[after - 1], lines[after], style):
                break
            inside[after] = max(inside[after], _CHANCE)

    listed = [index for index in numbers if inside[index] > 0.5]
    if not listed:
        return
    for before, after in pairwise([-1, *listed]):
        if before >= 0:
            take(before)
        wanted, floor = numbers[after] - 1, numbers.get(before, 0)
        for index in range(after - 1, before if before >= 0 else max(after - _REACH, -1), -1):
            if wanted > floor and numbers.get(index) == wanted:
                take(index)
                wanted -= 1
    last = listed[-1]
    for index in range(last + 1, len(lines)):
        if numbers.get(index) == numbers[last] + 1 and not cues[index].heading:
            take(last := index)
        elif inside[index] <= 0.5:
            break


def unnumbered_ends(cues: Sequence[Cues], starts: Sequence[float], marker: str) -> list[int]:
    """The lines of an entry or two without a number, before or after a list in which the others have one."""
    entries = [index for index, chance in enumerate(starts) if chance > 0.5]
    numbered = [index for index in entries if (own := cues[index].marker) and own.style == marker]
    if len(numbered) < 3 or len(entries) - len(numbered) > 2:
        return []
    # A first entry that starts at 2 has only lost its number.
    opening = cues[numbered[0]].marker
    first = numbered[0] if opening and opening.number == 1 else 0
    end = next((index for index in entries if index > numbered[-1] and not cues[index].marker), len(cues))
    return [*range(first), *range(end, len(cues))]


def _runs_on(above: Line, line: Line, style: ListStyle) -> bool:
    close = line.column == above.column and line.baseline - above.baseline < 1.15 * style.leading
    return close and above.right - above.left > 0.7 * style.width and abs(line.size - above.size) < 1
