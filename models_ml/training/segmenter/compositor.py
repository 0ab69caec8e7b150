"""A toy typesetter. It makes lines straight from text, which is far quicker than by way of a PDF."""

import re
from dataclasses import replace
from random import Random

from models_ml.documents import Box
from models_ml.pdf.lines import CJK, Line, is_cjk

_UNBREAKABLE = re.compile(
    rf"[{CJK}][、。，．）」』]?\s*|[^\s{CJK}]{{1,40}}?(?:[/-](?=\w{{3}})|\s+|$|(?=[{CJK}]))|\S{{1,40}}"
)
_WIDE = re.compile(f"[{CJK}]").findall


def _width(text: str) -> float:
    return 0.47 * len(text) + (0 if text.isascii() else 0.53 * len(_WIDE(text)))


class Compositor:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.lines: list[Line] = []
        self.labels: list[str] = []
        self.columns = random.choice((1, 1, 1, 2, 2, 2, 3))
        self.width = random.uniform(*{1: (300, 480), 2: (200, 250), 3: (150, 170)}[self.columns])
        self.justified = random.random() < 0.6
        self.hyphenates = random.random() < 0.6
        self.scanned = random.random() < 0.12
        self.mirror = random.choice((0, 0, random.uniform(-30, 30)))
        self.column = random.randrange(self.columns, 12)
        self.y = random.uniform(60, 700)

    def skip(self, points: float) -> None:
        self.y += points

    def turn(self, whole_page: bool = False) -> None:
        self.column += self.columns - self.column % self.columns if whole_page else 1
        self.y = 60

    def paragraph(
        self, text: str, size: float, leading: float, *, entry: bool = False, font: str = "Roman",
        first_font: str = "", indents: tuple[float, float] = (0, 0),
    ) -> None:  # fmt: skip
        """`indents` are those of the first line and of the others, in ems. A newline breaks the line."""
        count = 0
        for part in text.split("\n"):
            words = _UNBREAKABLE.findall(part)[::-1]
            while words:
                indent = indents[count > 0] * size
                row = self._fill(words, (self.width - indent) / size)
                width = self.width - indent if words and self.justified else _width(row) * size
                own = "Italic" if entry and self.random.random() < 0.12 else font
                line = Line(
                    row,
                    0,
                    width,
                    0,
                    size,
                    own,
                    not count and first_font or own,
                    font == "Bold",
                    Box(0, 0, 0, 0, 0),
                )
                self._place(line, indent, leading * size, ("I" if count else "B") if entry else "O")
                count += 1

    def paste(self, lines: list[Line], size: float) -> None:
        """Set lines of a real paper, scaled to the given size."""
        scale = size / sorted(line.size for line in lines)[len(lines) // 2]
        edges: dict[int, float] = {}
        for line in lines:
            edges[line.column] = min(line.left, edges.get(line.column, line.left))
        keeps_font = self.random.random() < 0.4
        for above, line in zip([lines[0], *lines], lines, strict=False):
            step = (line.baseline - above.baseline) * scale if above.column == line.column else 0
            font = line.font if keeps_font else "Bold" if line.bold else "Roman"
            width = min((line.right - line.left) * scale, self.width)
            copy = replace(line, right=width, size=line.size * scale, font=font, first_font=font)
            self._place(copy, (line.left - edges[line.column]) * scale, min(step, 60) or 1.3 * size, "O")

    def _fill(self, words: list[str], room: float) -> str:
        row = words.pop()
        used = _width(row)
        while words and (used := used + _width(words[-1])) <= room:
            row += words.pop()
        word = words[-1] if words else ""
        if self.hyphenates and len(word) > 6 and word[:6].isalpha() and not is_cjk(word):
            cut = min(int((room - _width(row)) / 0.47) - 1, len(word) - 4)
            if cut >= 2:
                row, words[-1] = row + word[:cut] + "-", word[cut:]
        return row.strip()

    def _place(self, line: Line, indent: float, step: float, label: str) -> None:
        self.y += step
        if self.y > 760:
            self.turn()
        page, across = divmod(self.column, self.columns)
        noise = self.random.gauss if self.scanned else lambda mean, _: mean
        line.left = noise(60 + self.mirror * (page % 2) + across * (self.width + 18) + indent, 0.7)
        line.right += line.left
        line.baseline, line.column, line.size = noise(self.y, 0.4), self.column, noise(line.size, 0.3)
        line.box = Box(page, line.left, self.y - line.size, line.right, self.y)
        if self.scanned:
            line.font = line.first_font = "OCR"
            line.bold = False
        self.lines.append(line)
        self.labels.append(label)
