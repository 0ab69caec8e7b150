"""The addresses that a page's link annotations point to."""

from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

from models_ml.pdf.files import open_pdf
from models_ml.pdf.lines import Line

_MAX_LINKS = 1000  # On one page.


def attach_links(path: Path, lines: Iterable[Line]) -> None:
    """Give each line the web addresses that are linked from it."""
    by_page: dict[int, list[Line]] = {}
    for line in lines:
        by_page.setdefault(line.page, []).append(line)
    with open_pdf(path) as document:
        for number, on_page in by_page.items():
            page = document[number]
            # PyMuPDF's own link objects cost ten times as much, as each looks up its annotation.
            link = page.first_link.this if page.first_link else None
            for _ in range(_MAX_LINKS):
                if link is None or not link.m_internal:
                    break
                if (address := link.uri()).startswith("http"):
                    area = link.rect()
                    x, y = (area.x0 + area.x1) / 2, (area.y0 + area.y1) / 2
                    for line in on_page:
                        if line.box.y0 < y < line.box.y1 and line.box.x0 < x < line.box.x1:
                            line.links += (unquote(address),)
                            break
                link = link.next()
