"""Tesseract's hOCR output, as pieces of text like those of a text layer."""

import re
from math import prod
from statistics import median
from typing import NamedTuple
from xml.etree import ElementTree

from models_ml.documents import Box
from models_ml.pdf.lines import CJK, Line, as_read

_LINES = {"ocr_line", "ocr_header", "ocr_caption", "ocr_textfloat"}
_SPACE_IN_JAPANESE = re.compile(f"(?<=[{CJK}]) | (?=[{CJK}])")
_SURE_LINE = 70  # Tesseract's confidence, from 0 to 100.


class Recognised(NamedTuple):
    """`quality` is the share of the text that was read with confidence, and `amount` its length in points."""

    lines: list[Line]
    quality: float
    amount: float


def read_hocr(hocr: bytes, page: int, zoom: float) -> Recognised:
    lines, slopes, amount = [], [], 0.0
    for element in ElementTree.fromstring(hocr).iter() if hocr else ():
        words = (
            [word for word in element if "".join(word.itertext()).strip()]
            if element.get("class") in _LINES
            else []
        )
        if not words:
            continue
        facts = _facts(element)
        text = _SPACE_IN_JAPANESE.sub("", " ".join("".join(word.itertext()).strip() for word in words))
        box = Box(page, *(value / zoom for value in facts["bbox"]))
        turns = round(-facts.get("textangle", [0])[0] / 90) % 4
        if box.y1 - box.y0 > 2.5 * (box.x1 - box.x0) and turns % 2 == 0 and len(text) > 2:
            turns = 1
        left, top, right, bottom = as_read(box, turns)
        size = max(facts.get("x_size", [0])[0] / zoom if not turns else 0, 0) or max(bottom - top, 1)
        slope, offset = facts.get("baseline", [0, 0]) if not turns else (0, -0.2 * size * zoom)
        confidences = [_facts(word)["x_wconf"][0] for word in words]
        legibility = prod(map(_chance_of_right, confidences))
        baseline = bottom + offset / zoom
        lines.append(
            Line(text, left, right, baseline, size, "OCR", "OCR", False, box, turns, legibility=legibility)
        )
        slopes += [slope] * len(words)
        amount += (right - left) * (sum(confidences) / len(words) > _SURE_LINE)
    if lines:
        _straighten(lines, median(slopes))
    return Recognised(lines, amount / max(sum(line.right - line.left for line in lines), 1), amount)


def _facts(element: ElementTree.Element) -> dict[str, list[float]]:
    facts = (fact.split() for fact in element.get("title", "").split(";"))
    return {name: [float(value) for value in values] for name, *values in facts}


def _chance_of_right(confidence: float) -> float:
    return 0.999 if confidence >= 93 else 0.99 if confidence >= 88 else 0.93 if confidence >= 75 else 0.7


def _straighten(lines: list[Line], slope: float) -> None:
    """Undo the scan's tilt, and the jitter in sizes that are measured from ink."""
    size = median(line.size for line in lines)
    for line in lines:
        shift = slope * line.baseline
        line.baseline -= slope * line.left
        line.left, line.right = line.left + shift, line.right + shift
        if 0.8 < line.size / size < 1.25:
            line.size = size
