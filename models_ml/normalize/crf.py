"""Runs the normalisers' small CRFs."""

from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

from models_ml.locate import model_path

# A tagger holds the sequence it is reading, so threads take turns.
_LOCK = Lock()


def marginals(model: str, features: list[list[str]], label: str) -> list[float]:
    """The probability of the label at each position."""
    with _LOCK:
        tagger = _open(model_path(model))
        tagger.set(features)
        return [tagger.marginal(label, position) for position in range(len(features))]


@cache
def _open(path: Path) -> Any:
    import pycrfsuite

    tagger = pycrfsuite.Tagger()
    tagger.open(str(path))
    return tagger
