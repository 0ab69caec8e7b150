"""A trained linear-chain CRF."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from threading import Lock

import pycrfsuite


class Crf:
    def __init__(self, path: Path) -> None:
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open(str(path))
        self._lock = Lock()  # The tagger holds the sequence between calls.

    def chances(self, rows: Sequence[Sequence[str]], label: str) -> list[float]:
        """The marginal probability that each item has the label."""
        with self._lock:
            self._tagger.set(rows)
            return [self._tagger.marginal(label, index) for index in range(len(rows))]

    def inside(self, rows: Sequence[Sequence[str]]) -> list[float]:
        """The probability that each line is part of a reference."""
        return [min(max(1 - chance, 0), 1) for chance in self.chances(rows, "O")] if rows else []


def load_crf(path: Path) -> Crf:
    return _load(path, path.stat().st_mtime_ns)


@cache
def _load(path: Path, modified: int) -> Crf:
    return Crf(path)
