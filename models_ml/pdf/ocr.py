"""Reading a page's picture with Tesseract. Its program is used, as only that reports its doubt."""

import os
import subprocess
from functools import cached_property

import pymupdf

from models_ml.pdf.hocr import Recognised, read_hocr
from models_ml.pdf.images import zoom_for
from models_ml.pdf.isolation import allow
from models_ml.pdf.limits import SECONDS_PER_OCR_PAGE

_DPI = 300
_PACKAGES = {"eng": "tesseract-ocr-eng", "jpn": "tesseract-ocr-jpn", "jpn_vert": "tesseract-ocr-jpn-vert"}


class Ocr:
    """Reads one document's pages. What suited a page is tried first on the next."""

    def __init__(self, japanese: bool | None) -> None:
        """`japanese` is None if the document has too little good text to tell."""
        latin = "+".join(["eng", *os.environ.get("BIBWEB_OCR_LANGUAGES", "").replace(",", " ").split()])
        self._latin = latin
        self._settings = [latin] * (not japanese) + ["jpn+eng", "jpn_vert"] * (japanese is not False)

    @cached_property
    def _installed(self) -> set[str] | None:
        try:
            listing = subprocess.run(
                ["tesseract", "--list-langs"], capture_output=True, text=True, check=False
            )
        except OSError:
            return None
        return set(listing.stdout.split())

    def missing_packages(self) -> list[str]:
        wanted = dict.fromkeys(language for setting in self._settings for language in setting.split("+"))
        absent = [
            _PACKAGES.get(name, f"tesseract-ocr-{name}")
            for name in wanted
            if name not in (self._installed or ())
        ]
        return ["tesseract-ocr"] * (self._installed is None) + absent

    def read(self, page: pymupdf.Page) -> Recognised:
        best = Recognised([], 0, 0)
        usable = [
            setting for setting in self._settings if set(setting.split("+")) <= (self._installed or set())
        ]
        if not usable:
            return best
        zoom = zoom_for(page.rect.width, page.rect.height, _DPI)
        picture = page.get_pixmap(matrix=(zoom, 0, 0, zoom, 0, 0), colorspace=pymupdf.csGRAY).tobytes("pgm")
        # Mode 3 takes the page as upright. Mode 1 finds which way up it is, but takes longer.
        for mode, setting in [("3", setting) for setting in usable] + [
            ("1", setting) for setting in usable[:2]
        ]:
            if mode == "1" and (best.quality > 0.6 or "osd" not in (self._installed or ())):
                break
            result = read_hocr(_tesseract(picture, setting, mode), page.number, zoom)
            if result.amount > best.amount:
                best = result
                self._settings.sort(key=lambda other: other != setting)
            if best.quality > 0.93 or not result.lines:
                break
        return best


def _tesseract(picture: bytes, languages: str, mode: str) -> bytes:
    allow(SECONDS_PER_OCR_PAGE)
    command = [
        "tesseract",
        "-",
        "-",
        "-l",
        languages,
        "--psm",
        mode,
        "--dpi",
        str(_DPI),
        "-c",
        "tessedit_create_hocr=1",
    ]
    try:
        return subprocess.run(
            command,
            input=picture,
            capture_output=True,
            check=True,
            timeout=SECONDS_PER_OCR_PAGE,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},
        ).stdout
    except subprocess.SubprocessError:
        return b""  # The page is then reported as having no usable text.
