"""From a PDF file to its lines in reading order."""

import re
from contextlib import suppress
from html import unescape
from itertools import chain
from pathlib import Path

import pymupdf

from models_ml.pdf.files import open_pdf
from models_ml.pdf.furniture import strip_furniture, strip_stamps
from models_ml.pdf.isolation import allow
from models_ml.pdf.limits import SECONDS_PER_PAGE
from models_ml.pdf.lines import Line, Printed, is_cjk
from models_ml.pdf.ocr import Ocr
from models_ml.pdf.order import directions, reading_order
from models_ml.pdf.pieces import join_neighbours, read_pieces
from models_ml.pdf.scans import is_blank, is_garbled, is_scan


def read_pdf(path: Path) -> Printed:
    with open_pdf(path) as document:
        allow(SECONDS_PER_PAGE * len(document))
        printed = Printed(len(document))
        printed.metadata = _metadata(document)
        pages: list[list[Line]] = []
        pictures = []
        for number in range(len(document)):
            try:
                page = document[number]
                pieces = read_pieces(page)
                if is_garbled(pieces) or is_scan(page, pieces):
                    pictures.append(number)
                elif not pieces and _is_broken(page):
                    printed.unread_pages.append(number)
            except (RuntimeError, ValueError, IndexError, pymupdf.mupdf.FzErrorBase) as error:
                if "malloc" in str(error) or "realloc" in str(error):
                    raise MemoryError from error
                pieces = []
                printed.unread_pages.append(number)
            pages.append(pieces)
        if pictures:
            _recognise(document, pages, pictures, printed)
    # A stamp down the margin is no part of the text, but may give the DOI.
    printed.metadata["stamp"] = " ".join(p.text for p in pages[0] if p.turns % 2 and "10." in p.text)
    usual = next(iter(directions(chain.from_iterable(pages)).most_common()), (0, 0))[0]
    printed.furniture = strip_furniture(pages)
    strip_stamps(pages)
    for pieces in pages:
        printed.lines += reading_order(pieces, printed.lines[-1].column + 1 if printed.lines else 0, usual)
    return printed


def _metadata(document: pymupdf.Document) -> dict[str, str]:
    metadata = {name: value for name, value in (document.metadata or {}).items() if value}
    with suppress(RuntimeError, ValueError, pymupdf.mupdf.FzErrorBase):
        xmp = document.get_xml_metadata()[:200_000]
        for name, tag in (("doi", "doi"), ("journal", "publicationName")):
            if found := re.search(rf'prism:{tag}(?:>|=")([^<>"]{{3,200}})', xmp):
                metadata[name] = unescape(found[1]).strip()
        if found := re.search(r"<dc:title>\s*<rdf:Alt>\s*<rdf:li[^>]*>([^<]{9,500})<", xmp):
            metadata.setdefault("title", unescape(found[1]))
    return metadata


def _is_broken(page: pymupdf.Page) -> bool:
    """Whether MuPDF complains of a page on which it found no text. An empty page gives no complaint."""
    pymupdf.TOOLS.reset_mupdf_warnings()
    page.get_textpage()
    return bool(pymupdf.TOOLS.mupdf_warnings())


def _recognise(
    document: pymupdf.Document, pages: list[list[Line]], numbers: list[int], printed: Printed
) -> None:
    pictures = set(numbers)
    good = [piece for number, pieces in enumerate(pages) if number not in pictures for piece in pieces]
    japanese = sum(bool(is_cjk(piece.text)) for piece in good) > 0.03 * len(good)
    ocr = Ocr(japanese if len(good) > 200 and len(numbers) < len(pages) / 4 else None)
    for number in numbers:
        if is_blank(document[number]):
            continue
        result = ocr.read(document[number])
        if result.quality > 0.3:
            pages[number] = join_neighbours(result.lines)
        if result.quality < 0.6:
            printed.unread_pages.append(number)
        if result.quality < 0.93:
            printed.missing_packages = ocr.missing_packages()
    printed.unread_pages.sort()
