"""Where references stand on their pages, in points."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from annotation.models import Document, Reference
from models_ml.documents import Box

MOST_CROPS = 3
_ALONG, _ACROSS = 14, 24  # the margins: beyond the lines' ends, and to show about two more lines each way


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Picture(NamedTuple):
    """Part of a page, or all of it, with outlines."""

    number: int  # from 1
    page: Rect
    view: Rect
    outlines: list[tuple[Reference, Rect]]

    @property
    def column(self) -> Rect:
        """A frame that is wider than the view shows blank paper beside it, and not the next column."""
        return self.view._replace(y=0, height=self.page.height)

    @property
    def is_upright(self) -> bool:
        return self.view.height > 1.5 * self.view.width


def rect(box: Box, across: float = 0, down: float = 0) -> Rect:
    return Rect(box.x0 - across, box.y0 - down, box.x1 - box.x0 + 2 * across, box.y1 - box.y0 + 2 * down)


def _around(boxes: Sequence[Box]) -> Box:
    _, x0, y0, x1, y1 = zip(*boxes, strict=True)
    return Box(boxes[0].page, min(x0), min(y0), max(x1), max(y1))


def _is_vertical(box: Box) -> bool:
    return box.y1 - box.y0 > 2 * (box.x1 - box.x0)


def _is_near(one: Box, other: Box, reach: float) -> bool:
    gaps = (max(one.x0 - other.x1, other.x0 - one.x1), max(one.y0 - other.y1, other.y0 - one.y1))
    along, across = gaps[::-1] if _is_vertical(one) else gaps
    return one.page == other.page and along < 0 and across < reach


def blocks(reference: Reference) -> list[list[Box]]:
    """Its lines, cut where it runs on in another column or on another page."""
    found: list[list[Box]] = []
    for box in (Box(*row) for row in reference.boxes):
        if found and any(_is_near(line, box, 25) for line in found[-1][-2:]):
            found[-1].append(box)
        else:
            found.append([box])
    return found


def _page(document: Document, index: int) -> Rect:
    return Rect(0, 0, *document.page_sizes[index])


def crops(reference: Reference, neighbours: Iterable[Reference]) -> list[Picture]:
    """Each as wide as the neighbours' lines too, so that they can be read."""
    others = [Box(*row) for neighbour in neighbours for row in neighbour.boxes]
    pictures = []
    for lines in blocks(reference)[:MOST_CROPS]:
        own = _around(lines)
        wide = _around([own, *(box for box in others if any(_is_near(line, box, 60) for line in lines))])
        if _is_vertical(lines[0]):
            view = rect(own._replace(y0=wide.y0, y1=wide.y1), _ACROSS, _ALONG)
        else:
            view = rect(own._replace(x0=wide.x0, x1=max(wide.x1, wide.x0 + 200)), _ALONG, _ACROSS)
        pictures.append(
            Picture(own.page + 1, _page(reference.document, own.page), view, [(reference, rect(own, 3, 1))])
        )
    return pictures


def whole_page(document: Document, index: int) -> Picture:
    return Picture(index + 1, _page(document, index), _page(document, index), [])


def whole_pages(document: Document, references: Iterable[Reference]) -> list[Picture]:
    pictures = [whole_page(document, index) for index in range(len(document.page_sizes))]
    for reference in references:
        for lines in blocks(reference):
            pictures[lines[0].page].outlines.append((reference, rect(_around(lines), 2)))
    return pictures


def holds(line: Box, other: Box) -> bool:
    """Whether a line has the middle of another box. Two readings of a page may differ by a hair."""
    x, y = (other.x0 + other.x1) / 2, (other.y0 + other.y1) / 2
    return line.page == other.page and line.x0 <= x <= line.x1 and line.y0 <= y <= line.y1


def owners(document: Document, lines: Sequence[Box]) -> list[int | None]:
    """For each line of one page, the position of the reference that has it."""
    rows = document.references.filter(is_live=True).values_list("position", "boxes")
    pages = {line.page for line in lines}
    listed = [(position, Box(*box)) for position, boxes in rows for box in boxes if box[0] in pages]
    return [next((position for position, box in listed if holds(line, box)), None) for line in lines]


def position_before(document: Document, lines: Sequence[Box], first: int) -> int:
    """The position of the reference that one of a page's lines follows, or 0. They are in reading order."""
    rows = document.references.filter(is_live=True).values_list("position", "boxes")
    earlier = [position for position, boxes in rows if boxes and boxes[0][0] < lines[first].page]
    return max([0, *earlier, *filter(None, owners(document, lines[:first]))])
