"""Single pages, for a person to look at: their sizes, and the lines printed on one."""

import tempfile
from pathlib import Path

from models_ml.documents import Box
from models_ml.pdf.isolation import isolated


def page_sizes(pdf: Path) -> list[tuple[float, float]]:
    """Each page's width and height in points, as a viewer shows it. Raises UnreadableError."""
    return isolated(_sizes, pdf.absolute())


def page_lines(pdf: Path, page: int) -> list[tuple[str, Box]]:
    """The lines of a page, counted from 0, in reading order and by OCR if need be. Raises UnreadableError."""
    return isolated(_lines, pdf.absolute(), page)


def _sizes(pdf: Path) -> list[tuple[float, float]]:
    import pymupdf  # Only the isolated process loads PyMuPDF.

    from models_ml.pdf.files import open_pdf

    sizes = []
    with open_pdf(pdf) as document:
        for number in range(len(document)):
            try:
                rect = document[number].rect
            except (RuntimeError, ValueError, IndexError, pymupdf.mupdf.FzErrorBase):
                rect = pymupdf.paper_rect("a4")  # The reader has warned of this page already.
            sizes.append((round(rect.width, 1), round(rect.height, 1)))
    return sizes


def _lines(pdf: Path, page: int) -> list[tuple[str, Box]]:
    import pymupdf

    from models_ml.pdf.files import open_pdf
    from models_ml.pdf.reader import read_pdf

    with tempfile.TemporaryDirectory(prefix="bibweb-") as folder:
        with open_pdf(pdf) as document, pymupdf.open() as alone:
            alone.insert_pdf(document, from_page=page, to_page=page)
            alone.save(path := Path(folder, "page.pdf"))
        printed = read_pdf(path)
    # What was taken for a running head may be the very line that was missed.
    return [(line.text, line.box._replace(page=page)) for line in printed.lines + printed.furniture]
