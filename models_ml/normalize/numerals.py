"""Kanji numerals, both positional (二〇〇八) and counted (二十三)."""

import re

_DIGITS = dict(zip("〇○◯零一二三四五六七八九", "0000123456789", strict=True))
_UNITS = {"十": 10, "廿": 20, "卅": 30, "百": 100, "千": 1000}
_NUMERAL = re.compile(f"[{''.join(_DIGITS)}{''.join(_UNITS)}]{{1,8}}")


def arabic(text: str) -> str:
    return text if text.isascii() else _NUMERAL.sub(_convert, text)


def _convert(match: re.Match[str]) -> str:
    total, digits = 0, ""
    for character in match[0]:
        if character in _UNITS:
            total += int(digits or 1) * _UNITS[character]
            digits = ""
        else:
            digits += _DIGITS[character]
    return str(total + int(digits or 0)) if total else digits
