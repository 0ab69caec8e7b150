"""The values that the pipeline hands out."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from models_ml.spans import Span

Csl = dict[str, Any]

# References less confident than this are flagged, unless the caller chooses otherwise.
DEFAULT_THRESHOLD = 0.92


class Word(NamedTuple):
    """A word, or one Japanese character, with the probability that its label is right."""

    start: int
    end: int
    probability: float


class Doubt(NamedTuple):
    """A reason to distrust a stretch of text. `factor` multiplies the reference's confidence."""

    kind: str
    start: int
    end: int
    factor: float


class Reading(NamedTuple):
    """One complete way to label a reference."""

    spans: tuple[Span, ...]
    probability: float


class Record(NamedTuple):
    """A CSL-JSON item, and what was doubtful in making it from spans."""

    csl: Csl
    doubts: tuple[Doubt, ...]


@dataclass(frozen=True, slots=True)
class ParsedReference:
    """`confidence` is the probability that every field is right; it already counts `doubts`."""

    text: str
    spans: tuple[Span, ...]
    words: tuple[Word, ...]
    confidence: float
    csl: Csl
    doubts: tuple[Doubt, ...]
