"""Mending text from the positions of its glyphs: accents drawn apart, and spaces that take no room."""

import re
import unicodedata
from typing import Any

_MARKS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_MARKS |= {mark: mark for mark in _MARKS.values()}
needs_mending = re.compile(f"[{''.join(_MARKS)}]|f[il] [a-z]").search
Raw = dict[str, Any]


def mend(lines: list[Raw]) -> None:
    """Give each span of PyMuPDF's raw lines its `text`."""
    for index, line in enumerate(lines):
        glyphs = [glyph for span in line["spans"] for glyph in span["chars"]]
        for position, glyph in enumerate(glyphs):
            if glyph["c"] in _MARKS and line["dir"][0] > 0.9:
                near = glyphs[max(0, position - 3) : position + 4]
                if not _attach(glyph, near):
                    # An accent that is drawn late starts a line of its own.
                    others = lines[max(0, index - 8) : index + 2]
                    _attach(glyph, [g for other in others for span in other["spans"] for g in span["chars"]])
    for line in lines:
        glyphs = [glyph for span in line["spans"] for glyph in span["chars"] if glyph["c"]]
        if line["dir"][0] > 0.9:
            _drop_empty_spaces(glyphs)
        for span in line["spans"]:
            span["text"] = unicodedata.normalize("NFC", "".join(glyph["c"] for glyph in span["chars"]))


def _attach(accent: Raw, glyphs: list[Raw]) -> bool:
    x0, y0, x1, y1 = accent["bbox"]
    middle = (x0 + x1) / 2
    if x1 - x0 < 0.1 and unicodedata.combining(accent["c"]):
        return True  # It already follows its letter.
    for glyph in glyphs:
        level = abs(glyph["origin"][1] - accent["origin"][1]) < 0.5 * (y1 - y0)
        letter = glyph["c"][:1].isalpha() and glyph["c"] not in _MARKS
        if level and letter and glyph["bbox"][0] < middle < glyph["bbox"][2]:
            glyph["c"] = glyph["c"].replace("ı", "i") + _MARKS[accent["c"]]
            accent["c"] = ""
            return True
    return False


def _drop_empty_spaces(glyphs: list[Raw]) -> None:
    for before, space, after in zip(glyphs, glyphs[1:], glyphs[2:], strict=False):
        if space["c"] == " " and before["c"][:1].isalpha() and after["c"][0].islower():
            _, top, right, bottom = before["bbox"]
            if abs(after["bbox"][0] - right) < 0.04 * (bottom - top):
                space["c"] = ""
