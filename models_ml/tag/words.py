"""Words are what the tagger labels: runs of letters, runs of digits, and single Japanese characters."""

import re

CJK = (
    "\u3005-\u3007\u3041-\u309f\u30a1-\u30fa\u30fc-\u30ff\u3400-\u4dbf\u4e00-\u9fff"
    "\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff"
)
_LETTER = rf"[^\W\d_{CJK}]"
# Combining accents and soft hyphens are no letters to `re`, yet they stand inside words.
_LETTERS = rf"{_LETTER}+(?:[\u0300-\u036f\u00ad]+{_LETTER}*)*"

WORD = re.compile(rf"{_LETTERS}|\d+|[{CJK}]")
# The same, with Japanese left in runs. `RUN.split` gives gap, run, gap, ..., gap.
RUN = re.compile(rf"({_LETTERS}|\d+|[{CJK}]+)")
JAPANESE = re.compile(rf"[{CJK}]")


def split_words(text: str) -> list[tuple[int, int]]:
    """The start and end of each word."""
    return [word.span() for word in WORD.finditer(text)]
