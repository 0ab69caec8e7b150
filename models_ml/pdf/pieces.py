"""The pieces of text on a page, as it draws them."""

import re
from typing import Any

import pymupdf

from models_ml.documents import Box
from models_ml.pdf.glyphs import mend, needs_mending
from models_ml.pdf.lines import Line, as_read
from models_ml.pdf.vertical import stack_characters

_FLAGS = pymupdf.TEXT_MEDIABOX_CLIP
_BOLD = re.compile(r"bold|black|heavy|demi|semib|medi|cmbx|sfbx|[-.]b[di]?\b|goth", re.IGNORECASE)
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b-\u200f\u2060\ufeff]")
_SURROGATE = re.compile("[\ud800-\udfff]")


def read_pieces(page: pymupdf.Page) -> list[Line]:
    text = page.get_textpage(flags=_FLAGS)
    raw = [line for block in text.extractDICT()["blocks"] for line in block.get("lines", ())]
    if needs_mending("".join([span["text"] for line in raw for span in line["spans"]])):
        raw = [line for block in text.extractRAWDICT()["blocks"] for line in block.get("lines", ())]
        mend(raw)
    _part_watermark(raw)
    number, turns = page.number, page.rotation // 90
    rotation = page.rotation_matrix if turns else None
    pieces = [piece for line in raw if (piece := _piece(line, number, turns, rotation))]
    return join_neighbours(stack_characters(pieces))


def join_neighbours(pieces: list[Line]) -> list[Line]:
    """Join what is drawn in one go along one baseline, as the words of a loosely justified line."""
    joined: list[Line] = []
    seen = set()
    for piece in pieces:
        # Some programs make bold by drawing twice.
        place = (piece.text, round(piece.left / 3), round(piece.baseline / 3))
        if place in seen:
            continue
        seen.add(place)
        if joined and _continues(joined[-1], piece):
            joined[-1].extend(piece)
        else:
            piece.drawn = len(joined)
            joined.append(piece)
    return joined


def _part_watermark(raw: list[dict[str, Any]]) -> None:
    """It is drawn last, and MuPDF takes it for the rest of the page's last line if that ends nearby."""
    if raw and len(spans := raw[-1]["spans"]) > 1 and spans[-1]["size"] > 2.5 * spans[0]["size"]:
        last = raw.pop()
        raw += [last | {"spans": [span], "bbox": span["bbox"]} for span in spans]


def _continues(line: Line, piece: Line) -> bool:
    size = max(line.size, piece.size)
    if line.turns != piece.turns or abs(line.baseline - piece.baseline) > 0.5 * size:
        return False
    if size > 2.5 * min(line.size, piece.size) and min(len(line.text), len(piece.text)) > 3:
        return False  # A watermark.
    # A bare number may count lines, and two long pieces may be two columns.
    apart = line.text.isdigit() or piece.text.isdigit() or min(len(line.text), len(piece.text)) > 25
    return -size < piece.left - line.right < (0.7 if apart else 2.5) * size


def _piece(line: dict[str, Any], page: int, page_turns: int, rotation: pymupdf.Matrix | None) -> Line | None:
    spans = line["spans"]
    dx, dy = line["dir"]
    whole = "".join([span["text"] for span in spans])
    text = whole.strip()
    if not text or abs(dx * dy) > 0.2:  # Slanting text is a watermark.
        return None
    first = main = spans[0]
    raised: tuple[tuple[int, int], ...] = ()
    if len(spans) > 1:
        inked = [span for span in spans if span["text"].strip()]
        first, main = inked[0], max(inked, key=lambda span: len(span["text"]))
        if dx > 0.9:
            text, raised = _superscripts(spans, first, main)
    if not text.isprintable():
        text = _SURROGATE.sub("\ufffd", _INVISIBLE.sub("", text)).strip()
        if not text:
            return None
    x0, y0, x1, y1 = line["bbox"]
    size = max(main["size"], 1.0)
    x, y = main["origin"]
    if dx > 0.9 and not line["wmode"]:  # Many fonts misstate their height.
        y0, y1 = y - 0.88 * size, y + 0.25 * size
    if whole[0].isspace() and dx > 0.9:  # An indent that was typed as spaces.
        spaces = whole[: len(whole) - len(whole.lstrip())]
        typed = first["text"][: len(first["text"]) - len(first["text"].lstrip())]
        width = len(typed) * 0.27 + typed.count("\u3000") * 0.73 if spaces else 0
        x0 = min(first["bbox"][0] + width * size, x1)
    if rotation:
        x0, y0, x1, y1 = pymupdf.Rect(x0, y0, x1, y1) * rotation
        x, y = pymupdf.Point(x, y) * rotation
    turns = ((0 if dx > 0.7 else 1 if dy > 0.7 else 2 if dx < -0.7 else 3) + page_turns) % 4
    box = Box(page, x0, y0, x1, y1)
    left, top, right, bottom = as_read(box, turns)
    baseline = (top + bottom) / 2 + 0.3 * size if line["wmode"] else (y, -x, -y, x)[turns]
    bold = bool(main["flags"] & 16 or _BOLD.search(main["font"]))
    return Line(
        text, left, right, baseline, size, main["font"], first["font"], bold, box, turns, raised=raised
    )


def _superscripts(
    spans: list[dict[str, Any]], first: dict[str, Any], main: dict[str, Any]
) -> tuple[str, tuple[tuple[int, int], ...]]:
    text, raised = "", []
    for span in spans:
        part = span["text"] if text else span["text"].lstrip()
        if span["size"] < 0.87 * main["size"] and span["origin"][1] < main["origin"][1] - 0.15 * main["size"]:
            raised.append((len(text), len(text) + len(part)))
            if span is first and part[-1:].isdigit():  # A list number, set close to its text.
                part += " "
        text += part
    return text.rstrip(), tuple(raised)
