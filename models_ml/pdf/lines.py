"""A printed line, and a document as its lines."""

import re
from dataclasses import dataclass, field

from models_ml.documents import Box

CJK = "\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff\uff01-\uff9f\U00020000-\U0003134f"
is_cjk = re.compile(f"[{CJK}]").match


@dataclass(slots=True, eq=False)
class Line:
    """`left`, `right` and `baseline` are measured as the line is read, whichever way it runs.

    So vertical Japanese and rotated pages look like any other. `box` is on the page as shown.
    """

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: str
    first_font: str
    bold: bool
    box: Box
    turns: int = 0  # Quarter turns clockwise from left-to-right.
    drawn: int = 0  # Its place in the order in which the page is drawn.
    column: int = 0  # Lines that stand under one another share it.
    legibility: float = 1.0  # The probability that OCR read it well.
    raised: tuple[tuple[int, int], ...] = ()  # Where its superscripts are.
    links: tuple[str, ...] = ()

    @property
    def page(self) -> int:
        return self.box.page

    def extend(self, other: "Line") -> None:
        """Take in the next piece of the same printed line."""
        touching = other.left - self.right < 0.15 * self.size
        if other.size < 0.85 * self.size and other.baseline < self.baseline - 0.2 * self.size:
            other.raised = ((0, len(other.text)),)
        if len(other.text) > len(self.text):
            self.size, self.font, self.bold = other.size, other.font, other.bold
            self.baseline = other.baseline
        self.text += "" if touching else " "
        self.raised += tuple((start + len(self.text), end + len(self.text)) for start, end in other.raised)
        self.text += other.text
        self.left, self.right = min(self.left, other.left), max(self.right, other.right)
        self.legibility *= other.legibility
        a, b = self.box, other.box
        self.box = Box(a.page, min(a.x0, b.x0), min(a.y0, b.y0), max(a.x1, b.x1), max(a.y1, b.y1))


@dataclass(slots=True)
class Printed:
    """A document's text. `lines` are in reading order; `furniture` is running heads and the like."""

    pages: int
    lines: list[Line] = field(default_factory=list)
    furniture: list[Line] = field(default_factory=list)
    metadata: dict[str, str] = field(default_factory=dict)
    unread_pages: list[int] = field(default_factory=list)
    missing_packages: list[str] = field(default_factory=list)


def as_read(box: Box, turns: int) -> tuple[float, float, float, float]:
    """The box's left, top, right and bottom, for a reader who follows the turned text."""
    _, x0, y0, x1, y1 = box
    if turns == 0:
        return x0, y0, x1, y1
    if turns == 1:
        return y0, -x1, y1, -x0
    return (-x1, -y1, -x0, -y0) if turns == 2 else (-y1, x0, -y0, x1)
