"""Reading a page's picture with Tesseract. Its program is used, as only that reports its doubt."""

import os
import subprocess
from functools import cache, cached_property
from itertools import product

import pymupdf

from models_ml.pdf.hocr import Recognised, read_hocr
from models_ml.pdf.images import zoom_for
from models_ml.pdf.isolation import allow
from models_ml.pdf.limits import SECONDS_PER_OCR_PAGE
from models_ml.pdf.lines import Line

_DPI = 300
_UPRIGHT, _ANY_WAY_UP = "3", "1"  # Page segmentation modes. The second takes longer.
_PACKAGES = {"eng": "tesseract-ocr-eng", "jpn": "tesseract-ocr-jpn", "jpn_vert": "tesseract-ocr-jpn-vert"}


class Ocr:
    """Reads one document's pages. What suited a page is tried first on the next."""

    def __init__(self, japanese: bool | None) -> None:
        """`japanese` is None if the document has too little good text to tell."""
        self._latin = "+".join(["eng", *os.environ.get("BIBWEB_OCR_LANGUAGES", "").replace(",", " ").split()])
        # Given jpn and eng at once, Tesseract reads many kanji as Latin letters.
        self._settings = [self._latin] * (not japanese) + ["jpn", "jpn_vert"] * (japanese is not False)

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
        wanted = dict.fromkeys("+".join([self._latin, *self._settings]).split("+"))
        absent = [
            _PACKAGES.get(name, f"tesseract-ocr-{name}")
            for name in wanted
            if name not in (self._installed or ())
        ]
        return ["tesseract-ocr"] * (self._installed is None) + absent

    def read(self, page: pymupdf.Page) -> Recognised:
        best = Recognised([], 0, 0)
        usable = [setting for setting in self._settings if self._has(setting)]
        if not usable:
            return best
        zoom = zoom_for(page.rect.width, page.rect.height, _DPI)
        picture = page.get_pixmap(matrix=(zoom, 0, 0, zoom, 0, 0), colorspace=pymupdf.csGRAY).tobytes("pgm")

        @cache
        def attempt(setting: str, mode: str) -> Recognised:
            return read_hocr(_tesseract(picture, setting, mode), page.number, zoom)

        for setting, mode in [(s, _UPRIGHT) for s in usable] + [(s, _ANY_WAY_UP) for s in usable[:2]]:
            if mode == _ANY_WAY_UP and (best.quality > 0.6 or not self._has("osd")):
                break
            result = attempt(setting, mode)
            if result.amount > best.amount:
                best, best_mode = result, mode
                self._settings.sort(key=lambda other: other != setting)
            if best.quality > 0.93 or not result.lines:
                break
        latin = [line for line in best.lines if _is_latin(line)]
        if latin and self._settings[0] == "jpn" and self._has(self._latin):
            _take_better(latin, attempt(self._latin, best_mode).lines)
        return best

    def _has(self, setting: str) -> bool:
        return set(setting.split("+")) <= (self._installed or set())


def _is_latin(line: Line) -> bool:
    return len(line.text) > 15 and sum(map(str.isascii, line.text)) > 0.93 * len(line.text)


def _take_better(lines: list[Line], others: list[Line]) -> None:
    """A Japanese paper's Latin lines, as a Latin model reads them."""
    for line, other in product(lines, others):
        same = all(abs(a - b) < 0.6 * line.size for a, b in zip(line.box, other.box, strict=True))
        if same and other.legibility >= line.legibility:
            line.text, line.legibility = other.text, other.legibility


def _tesseract(picture: bytes, languages: str, mode: str) -> bytes:
    allow(SECONDS_PER_OCR_PAGE)
    command = ["tesseract", "-", "-", "-l", languages, "--psm", mode, "--dpi", str(_DPI)]
    command += ["-c", "tessedit_create_hocr=1"]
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
