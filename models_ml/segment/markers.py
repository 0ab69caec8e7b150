"""The label in front of a list entry: [12], 12., (12), 12), a bullet, or a key such as [Knu84]."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

_NUMBER = r"[0-9０-９]{1,4}|[〇一二三四五六七八九十]{1,3}(?=[)）〕、])"
_MARKER = re.compile(
    rf"(?P<open>[\[［【〔(（]\s?[SRA]?)?(?P<number>{_NUMBER})"
    r"(?P<close>\s?[\]］】〕)）]\.?|\s?[.．](?![0-9])|、|\s?[-–](?=\s?[^\W\d])|(?=\s+\S)|(?=[A-Z][a-z.]))\s*"
    r"|(?P<circled>[①-⑳])\s*"
    r"|(?P<key>[\[［][^\]］]{2,40}[\]］])\s*(?=[^\s.,;:\[])"
    r"|(?P<bullet>[•▪■●◦○◆◇►▶・‣*\uf0a7\uf0b7]\s*|[-–]\s+(?=[^\W\d]))"
)
_KANJI_DIGITS = str.maketrans("〇一二三四五六七八九", "0123456789")


class Marker(NamedTuple):
    """`style` is the marker with 0 for its number. `end` is where the entry's own text starts."""

    style: str
    number: int | None
    end: int


def marker_of(text: str) -> Marker | None:
    found = _MARKER.match(text)
    if not found:
        return None
    if found["circled"]:
        return Marker("(0)", int(unicodedata.numeric(found["circled"])), found.end())
    if not found["number"]:
        return Marker("key" if found["key"] else "bullet", None, found.end())
    tens, ten, units = found["number"].translate(_KANJI_DIGITS).partition("十")
    number = int(tens.strip("十") or 1) * 10 + int(units.strip("十") or 0) if ten else int(tens)
    opening = unicodedata.normalize("NFKC", found["open"] or "")[:1]
    closing = unicodedata.normalize("NFKC", found["close"]).strip()[:1]
    if opening and not closing:
        return None
    return Marker(f"{opening}0{closing}", number, found.end())


def runs(markers: Sequence[Marker | None], reach: int) -> list[int]:
    """For each line, the length of the run of consecutive numbers that it is in; 0 if it has no number.

    Consecutive numbers stand at most `reach` lines apart. Of two lines with one number, one joins the run.
    """
    seen: dict[tuple[str, int], list[int]] = defaultdict(list)
    length, before = [0] * len(markers), [-1] * len(markers)
    for index, marker in enumerate(markers):
        if marker and marker.number is not None:
            near = [i for i in seen[marker.style, marker.number - 1][-4:] if index - i <= reach]
            if near:
                before[index] = max(near, key=lambda i: (length[i], i))
            length[index] = length[before[index]] + 1 if near else 1
            seen[marker.style, marker.number].append(index)
    whole = [0] * len(markers)
    for last in sorted((i for i, n in enumerate(length) if n), key=lambda i: -length[i]):
        members, index = [], last
        while index >= 0 and not whole[index]:
            members.append(index)
            index = before[index]
        for member in members:
            whole[member] = len(members)
    return whole
