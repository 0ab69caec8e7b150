"""Pictures of pages, in the coordinates of the references' boxes."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from models_ml.pdf.isolation import isolated

_BATCH = 8
_MAX_SIDE = 5000  # Pixels. A poster is drawn at a lower resolution.


class PageImage(NamedTuple):
    """`width` and `height` are in points, on the page as a viewer shows it."""

    page: int
    width: float
    height: float
    png: bytes


def render_pages(pdf: Path, pages: Iterable[int], dpi: int = 110) -> Iterator[PageImage]:
    """Draw the given pages, counted from 0. Raises UnreadableError."""
    numbers = list(pages)
    for start in range(0, len(numbers), _BATCH):
        yield from isolated(_render, pdf.absolute(), numbers[start : start + _BATCH], dpi)


def zoom_for(width: float, height: float, dpi: int) -> float:
    return min(dpi / 72, _MAX_SIDE / max(width, height, 1))


def _render(pdf: Path, numbers: list[int], dpi: int) -> list[PageImage]:
    from models_ml.pdf.files import open_pdf  # Only the isolated process loads PyMuPDF.

    images = []
    with open_pdf(pdf) as document:
        for number in numbers:
            page = document[number]
            width, height = page.rect.width, page.rect.height
            zoom = zoom_for(width, height, dpi)
            png = page.get_pixmap(matrix=(zoom, 0, 0, zoom, 0, 0)).tobytes("png")
            images.append(PageImage(number, width, height, png))
    return images
