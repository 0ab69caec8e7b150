"""Telling which pages need OCR."""

import re

import pymupdf

from models_ml.pdf.lines import Line

_UNMAPPED = re.compile("[\ufffd\ue000-\uf8ff\u00a1-\u00bf\u0080-\u009f]").findall
_ACCENTED = re.compile("[\u00c0-\u00ff]").findall
_SYMBOLS = re.compile(r"[!\"#$&'@^`{}~\\]").findall
_NOT_LETTERS = bytes(code for code in range(128) if not chr(code).isalpha())
_INK = bytes(shade < 190 for shade in range(256))
_LITTLE_TEXT = 400  # Characters. A scan may carry a stamp or a running head as real text.
_OUTLINES = 30_000  # Bytes of drawing on a page with no text, which may be letters turned to outlines.


def is_garbled(pieces: list[Line]) -> bool:
    """Whether the fonts map to the wrong characters, or to none."""
    text = "".join([piece.text for piece in pieces]).replace(" ", "")
    plain = text.encode("ascii", "ignore")
    if len(text) - len(plain) > max(10, len(text) / 20) and (unmapped := len(_UNMAPPED(text))) > 10:
        # Formulas and the labels of a chart are often unmapped, on a page whose lines of text are sound.
        lines = [piece for piece in pieces if piece.right - piece.left > 15 * piece.size]
        lost = sum(len(_UNMAPPED(line.text)) > len(line.text) / 2 for line in lines)
        if unmapped > 0.8 * len(text) or lost > max(3, len(lines) / 4):
            return True
    if len(text) < 100:
        return False
    letters = plain.lower().translate(None, _NOT_LETTERS)
    if len(letters) < len(text) / 2:
        return len(_SYMBOLS(text)) > 0.25 * len(text) or len(_ACCENTED(text)) > 0.4 * len(text)
    # These are over half of the letters of any European language, and far fewer once they are shuffled.
    common = len(letters) - len(letters.translate(None, b"aeinorst"))
    return len(letters) > 200 and common < 0.33 * len(letters)


def is_scan(page: pymupdf.Page, pieces: list[Line]) -> bool:
    """Whether the page shows text that its text layer lacks."""
    if sum(len(piece.text) for piece in pieces) > _LITTLE_TEXT:
        return False
    covered = sum(abs(pymupdf.Rect(image["bbox"])) for image in page.get_image_info()) / max(
        abs(page.rect), 1
    )
    if covered > 0.7:
        return not pieces or _has_rows_of_text(page, len(pieces))
    if covered > 0.03 or len(page.read_contents()) > _OUTLINES and len(pieces) < 4:
        return _has_rows_of_text(page, len(pieces))
    return False


def is_blank(page: pymupdf.Page) -> bool:
    picture = _thumbnail(page)
    return bool(picture.samples.translate(_INK).count(1) < 0.002 * len(picture.samples))


def _thumbnail(page: pymupdf.Page) -> pymupdf.Pixmap:
    zoom = 900 / max(page.rect.width, page.rect.height, 1)
    return page.get_pixmap(matrix=(zoom, 0, 0, zoom, 0, 0), colorspace=pymupdf.csGRAY)


def _has_rows_of_text(page: pymupdf.Page, known: int) -> bool:
    """Text is thin stripes of broken ink. A look for them costs a hundredth of an OCR."""
    picture = _thumbnail(page)
    ink, width, height = picture.samples.translate(_INK), picture.width, picture.height
    across = [ink[y * width : (y + 1) * width] for y in range(height)]
    for rows in (across, [ink[x::width] for x in range(width)]):
        third = len(rows[0]) // 3
        for start in range(0, 2 * third + 1, third // 2 or 1):
            busy = bytes(row.count(b"\0\1", start, start + third) > third / 12 for row in rows)
            if len(re.findall(b"(?<!\1)\1{3,14}(?!\1)", busy)) >= known + 4:
                return True
    return False
