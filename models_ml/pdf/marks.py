"""What a list's pages hold besides text: link annotations, and rules drawn for a repeated author."""

import re
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from urllib.parse import unquote

import pymupdf

from models_ml.pdf.files import open_pdf
from models_ml.pdf.lines import Line

_MOST = 1000  # Links or rules on one page.
_MISSING_NAME = re.compile(r"(?:\[[^\]]{1,12}\]|\d{1,4}\.)\s+(?=[,.:(]|and )")
# What may follow the rule. Reading a page's drawings is slow, so it waits for such a line.
_LACKS_NAME = re.compile(
    rf"{_MISSING_NAME.pattern}|[,.:&] |(?:and|und|with) \w+[.,]|\((?:[Ee]d|Hg|Hrsg)"
    rf"|[(（]?\d{{4}}[a-z]?(?:[)）]|[.:,]? [^\d(])"
).match
DITTO = "———"


def add_marks(path: Path, lines: Iterable[Line]) -> None:
    """Give the lines their links, and write their rules into their text as dashes."""
    with open_pdf(path) as document:
        for number, group in groupby(lines, lambda line: line.page):
            on_page = list(group)
            _add_links(document[number], on_page)
            _add_rules(document[number], on_page)


def _add_links(page: pymupdf.Page, lines: list[Line]) -> None:
    # `Page.get_links` would also resolve every link within the document, at many times the cost.
    link = pymupdf.mupdf.fz_load_links(page.this)
    for _ in range(_MOST):
        if not link.m_internal:
            break
        if (address := link.uri()).startswith("http"):
            area = link.rect()
            x, y = (area.x0 + area.x1) / 2, (area.y0 + area.y1) / 2
            for line in lines:
                if line.box.y0 < y < line.box.y1 and line.box.x0 < x < line.box.x1:
                    line.links += (unquote(address),)
                    break
        link = link.next()


def _add_rules(page: pymupdf.Page, lines: list[Line]) -> None:
    if page.rotation or not any(_LACKS_NAME(line.text) for line in lines):
        return
    shapes = (drawing["rect"] for drawing in page.get_cdrawings())
    rules = [(x0, x1, y0) for x0, y0, x1, y1 in shapes if y1 - y0 < 1.5 and 12 < x1 - x0 < 90]
    for start, end, height in rules[:_MOST]:
        for line in lines:
            if line.turns or not -0.2 < (line.baseline - height) / line.size < 0.5:
                continue
            if -1 < line.left - end < 1.2 * line.size:
                line.text = DITTO + " " * (line.text[0] not in ",.:") + line.text
                line.left, line.box = start, line.box._replace(x0=start)
            elif 0 < start - line.left < 6 * line.size and (label := _MISSING_NAME.match(line.text)):
                line.text = f"{label[0]}{DITTO}{line.text[label.end() :]}"
