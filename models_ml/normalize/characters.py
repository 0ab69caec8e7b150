"""Undoes what typesetting does to characters, and nothing more: x² and ： stay as printed."""

import re
import unicodedata

HAN = "\u3005-\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
HIRAGANA = "\u3041-\u309f"
KATAKANA = "\u30a1-\u30fa\u30fc-\u30ff"
HANGUL = "\uac00-\ud7a3"
DASHES = "‐‑‒–—―−─━－﹣-"

# Control characters, halves of surrogate pairs, zero-width marks, and a soft hyphen with its line break.
_INVISIBLE = re.compile(
    "[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]|\xad\\s?"
)
_COMPATIBLE = re.compile("[ﬀ-ﬆ０-９Ａ-Ｚａ-ｚ｡-ﾟ\u2f00-\u2fd5]+")
# TeX sets an accent before its letter. After d, l or O an acute is an apostrophe.
_LOOSE_ACCENT = re.compile(r"(¨|ˆ|˜|ˇ|´(?<!\b[dlDO]´)(?![st]\b))([A-Za-zı])")
_COMBINING = {"¨": "\u0308", "ˆ": "\u0302", "˜": "\u0303", "ˇ": "\u030c", "´": "\u0301"}


def clean(text: str) -> str:
    if text.isascii() and text.isprintable():
        return " ".join(text.split()) if "  " in text else text.strip()
    text = _INVISIBLE.sub("", text).replace("‐", "-").replace("‑", "-")
    text = _COMPATIBLE.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    text = _LOOSE_ACCENT.sub(_accented, text)
    return " ".join(unicodedata.normalize("NFC", text).split())


def narrow(text: str) -> str:
    """Full-width punctuation as ASCII, for fields that hold numbers or codes."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text)


def _accented(match: re.Match[str]) -> str:
    letter = unicodedata.normalize("NFC", match[2].replace("ı", "i") + _COMBINING[match[1]])
    return letter if len(letter) == 1 else match[0]
