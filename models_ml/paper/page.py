"""A first page by where its lines stand. Sidebars and logos make its reading order a poor guide."""

import re
from collections import Counter
from collections.abc import Sequence

from models_ml.pdf.lines import Line

_NOISE = re.compile(r"[\W_]+")


def key_of(text: str) -> str:
    return _NOISE.sub("", text).casefold()


def body_size(lines: Sequence[Line]) -> float:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[round(line.size * 2) / 2] += len(line.text)
    return sizes.most_common(1)[0][0]


def beneath(block: Sequence[Line], lines: Sequence[Line]) -> list[Line]:
    """The lines under the block, row by row, less any sidebar."""
    last, page = block[-1], block[-1].page
    left = min(line.left for line in block)
    near = [
        line
        for line in lines
        if line.box.page == page and line.turns == last.turns and line.baseline > last.baseline + 2
        if line.right > left or line.size > 0.65 * last.size
    ]
    return sorted(near, key=lambda line: (round(line.baseline / 4), line.left))


def before(block: Sequence[Line], lines: Sequence[Line]) -> list[Line]:
    """The lines above the block, or beside it, from the top."""
    last, page = block[-1], block[-1].page
    near = [
        line
        for line in lines
        if line.box.page == page and line.turns == last.turns and line not in block
        if line.baseline < last.baseline or line.right < last.left and line.baseline < last.baseline + 60
    ]
    return sorted(near, key=lambda line: line.baseline)
