"""Whether a hyphen at a line's end is the typesetter's or the author's."""

import re
from collections.abc import Iterable
from functools import cached_property

from models_ml.normalize.hyphens import mend_hyphens

_WORDS = re.compile(r"[^\W\d_]+").findall
_BROKEN = re.compile(r"-\n\w*")
_LONGEST_SEARCHED = 300_000  # Characters. Past this, a search for each hyphen would grow with the square.
# Languages that write compounds as one word.
_COMPOUNDING = frozenset(
    ["und", "der", "für", "zur", "zum", "im", "von", "das", "des", "hrsg", "het", "een", "och", "og"]
)


class Hyphens:
    """Judges by the document's own spelling first, and then by the letters on either side."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = lines

    @cached_property
    def _text(self) -> str:
        text = "\n".join(self._lines)[-_LONGEST_SEARCHED:]
        return _BROKEN.sub("0 ", text.replace("‐", "-")).lower()

    def is_real(self, left: str, right: str, context: str) -> bool:
        """`left` and `right` are the letters on either side; `context` is the reference."""
        if len(left) == 1 or len(right) == 1:
            return True
        whole, pair = self.count(left + right), self.count(f"{left}-{right}")
        if whole != pair:
            return pair > whole
        if left in ("Mc", "Mac") or left + right in ("PubMed", "CrossRef"):
            return False
        if left[1:].islower() and right.islower() and not _COMPOUNDING.isdisjoint(_WORDS(context.lower())):
            return False
        return "-" in mend_hyphens(f"{left}- {right}")

    def count(self, word: str) -> int:
        """How often the document has the word."""
        word = word.lower()
        if word not in self._text:
            return 0
        return len(re.findall(rf"{word}(?<!\w{word})(?!\w)", self._text))
