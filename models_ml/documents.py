"""What is found in a whole document, before and after its references are parsed."""

from dataclasses import dataclass
from typing import NamedTuple

from models_ml.records import Csl, ParsedReference


class UnreadableError(Exception):
    """A file that cannot be read. `kind` is a stable code; the message is for people."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(kind, message)
        self.kind = kind
        self.message = message

    def __str__(self) -> str:
        return self.message


class Box(NamedTuple):
    """One printed line: the page from 0, and points from the page's top left."""

    page: int
    x0: float
    y0: float
    x1: float
    y1: float


class Notice(NamedTuple):
    """A warning that the list may be incomplete. `detail` holds only numbers or names."""

    kind: str
    detail: str


@dataclass(frozen=True, slots=True)
class FoundReference:
    """`confidence` is the probability that the boundaries and any OCR are right.

    `doi` is what the reference's link annotations give, whether or not it is printed.
    """

    text: str
    boxes: tuple[Box, ...]
    confidence: float
    doi: str = ""


@dataclass(frozen=True, slots=True)
class Segmentation:
    references: tuple[FoundReference, ...]
    warnings: tuple[Notice, ...]
    paper: Csl
    paper_confidence: float
    pages: int


@dataclass(frozen=True, slots=True)
class Extraction:
    """`references` pairs up with `found.references`; their confidence counts the boundaries too."""

    found: Segmentation
    references: tuple[ParsedReference, ...]
