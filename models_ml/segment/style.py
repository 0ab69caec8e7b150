"""How one document sets its list, measured on the lines that are thought to be in it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from models_ml.pdf.lines import Line
from models_ml.segment.cues import Cues
from models_ml.segment.markers import runs


def typeface(font: str) -> str:
    return font.rpartition("+")[2][:5].lower()


def quantile(values: Iterable[float], share: float, default: float = 0.0) -> float:
    ordered = sorted(values)
    return ordered[int(share * (len(ordered) - 1))] if ordered else default


class ListStyle:
    def __init__(self, lines: Sequence[Line], cues: Sequence[Cues], around: Sequence[Line] = ()) -> None:
        """`around` holds other lines that will be asked about, and so must have their columns measured."""
        self.size = quantile((line.size for line in lines), 0.5)
        self.faces = Counter(typeface(line.font) for line in lines)
        self.count = len(lines)
        steps = [b.baseline - a.baseline for a, b in pairwise(lines) if a.column == b.column]
        self.leading = max(quantile(steps, 0.15, 1.2 * self.size), 0.5 * self.size)
        self.widest_step = quantile(steps, 0.9, self.leading)
        self.width = max(quantile((line.right - line.left for line in lines), 0.9), self.size)
        self.marker = marker_style(cues)
        self._columns = [list(column) for _, column in groupby(lines, lambda line: line.column)]
        shifts = [abs(b.left - a.left) for column in self._columns for a, b in pairwise(column)]
        shifts = [shift for shift in shifts if 0.35 * self.size < shift < 9 * self.size]
        indented = len(shifts) >= max(1, 0.12 * len(steps))
        self.indent = quantile(shifts, 0.5) if indented else 0.0
        own = {line.column for line in lines}
        for _, group in groupby(
            (line for line in around if line.column not in own), lambda line: line.column
        ):
            column = list(group)
            self._columns.append([line for line in column if abs(line.size - self.size) < 1] or column)
        self.edges = self._find_edges()

    def level(self, line: Line) -> str:
        """Whether the line starts at the list's edge, at its indent, or elsewhere."""
        offset = line.left - self.edges[line.column]
        slack = 0.35 * self.size
        if self.indent and abs(offset - self.indent) < min(self.indent / 2, self.size):
            return "indent"
        if -slack < offset < max(slack, min(self.indent / 2, 1.2 * self.size)):
            return "edge" if self.indent else "flush"
        return "outside" if offset < 0 else "near" if offset < self.indent + 2 * self.size else "far"

    def _find_edges(self) -> dict[int, float]:
        """A column whose lines all start alike does not show its edge, so it borrows a like column's."""
        edges: dict[int, float] = {}
        by_side: dict[int, set[float]] = defaultdict(set)
        for column in self._columns:
            lefts = sorted(line.left for line in column)
            near = [left for left in lefts if left > lefts[len(lefts) // 2] - self.indent - self.size]
            if not self.indent or near[-1] - near[0] > 0.6 * self.indent:
                edges[column[0].column] = near[0]
                by_side[column[0].page % 2].add(round(near[0]))
        for column in self._columns:
            left, side = min(line.left for line in column), column[0].page % 2
            for known in (by_side[side], by_side[1 - side]):
                misfits = [(min(abs(left - e), abs(left - self.indent - e)), e) for e in known]
                if misfits and min(misfits)[0] < 0.35 * self.size + 0.5:
                    edges.setdefault(column[0].column, min(misfits)[1])
            edges.setdefault(column[0].column, left)
        return edges


def marker_style(cues: Sequence[Cues]) -> str:
    """The style of the list's markers, or nothing if it has none."""
    markers = [cue.marker for cue in cues]
    votes: Counter[str] = Counter()
    for index, (marker, run) in enumerate(zip(markers, runs(markers, 40), strict=True)):
        if marker and (
            run > 1 or marker.number is None or marker.style == "[0]" or not index and marker.number == 1
        ):
            votes[marker.style] += 1
    style, count = votes.most_common(1)[0] if votes else ("", 0)
    opens = any(marker and marker.style == style for marker in markers[:3])
    return style if count >= (0.1 if opens else 0.25) * len(cues) else ""
