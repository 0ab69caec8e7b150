"""Whether a hyphen at a line's end is the typesetter's or the author's."""

import re
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from zlib import crc32

WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"-\n\w*")
# Languages that write compounds as one word.
_COMPOUNDING = frozenset(
    ["und", "der", "für", "zur", "zum", "im", "von", "das", "des", "hrsg", "het", "een", "och", "og"]
)


def fingerprint(word: str) -> int:
    return crc32(word.encode())


def count_words(text: str) -> Counter[str]:
    """Count the text's words, and its hyphenated pairs. The parts of a pair count as words too."""
    counts = Counter(WORD.findall(text.lower()))
    for compound in [word for word in counts if "-" in word]:
        parts = compound.split("-")
        counts.update(parts)
        if len(parts) > 2:
            counts.update(f"{a}-{b}" for a, b in zip(parts, parts[1:], strict=False))
    return counts


class Hyphens:
    """Judges by the document's own spelling first, and then by the words seen in training."""

    def __init__(self, lines: Iterable[str], models: Path) -> None:
        self._own = count_words(_BROKEN.sub("0 ", "\n".join(lines)).replace("‐", "-"))
        self._lexicon = _load(models / "words.bin")

    def is_real(self, left: str, right: str, context: str) -> bool:
        """`left` and `right` are the letters on either side; `context` is the reference."""
        if (
            right[0].isupper() != left.isupper()
            and (right[0].isupper() or len(left) > 1)
            or len(left) == 1
            or len(right) == 1
        ):
            return not (
                left in ("Mc", "Mac", "Pub", "Cross")
                or self._own[(left + right).lower()] > self._own[f"{left}-{right}".lower()]
            )
        left, right = left.lower(), right.lower()
        whole, pair = left + right, f"{left}-{right}"
        if self._own[whole] != self._own[pair]:
            return self._own[pair] > self._own[whole]
        if self._knows(pair) or self._knows(whole):
            return self._knows(pair)
        if not _COMPOUNDING.isdisjoint(WORD.findall(context.lower())):
            return False
        return len(left) > 2 and len(right) > 3 and self.is_word(left) and self.is_word(right)

    def is_word(self, word: str) -> bool:
        return word.lower() in self._own or self._knows(word.lower())

    def _knows(self, word: str) -> bool:
        wanted = fingerprint(word)
        place = bisect_left(self._lexicon, wanted)
        return place < len(self._lexicon) and self._lexicon[place] == wanted


@cache
def _load(path: Path) -> "array[int]":
    return array("I", path.read_bytes())
