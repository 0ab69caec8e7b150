"""Reading order: cut the page at its gutters and gaps until only columns of rows are left."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from models_ml.pdf.lines import Line

_LABEL = re.compile(r"[\[(（［【〔]?[0-9]{1,4}[\])）］】〕.．]{0,2}|\[.{1,14}\]|\W")
_UNBROKEN = re.compile(r"[!-~]{15}").search
_MAX_DEPTH = 12
Span = tuple[float, float]


def directions(pieces: Iterable[Line]) -> Counter[int]:
    """How many characters run each way."""
    amounts: Counter[int] = Counter()
    for piece in pieces:
        amounts[piece.turns] += len(piece.text)
    return amounts


def reading_order(pieces: list[Line], first_column: int, usual_turns: int) -> list[Line]:
    """Join a page's pieces into lines, in order. Their columns are numbered from `first_column`."""
    lines: list[Line] = []
    column = first_column
    for rank, (turns, amount) in enumerate(directions(pieces).most_common()):
        if rank and amount < 300 and turns != usual_turns:  # A stamp in the margin, or the label of an axis.
            continue
        facing = [piece for piece in pieces if piece.turns == turns]
        em = sorted(piece.size for piece in facing)[len(facing) // 2]
        _pull_back_overruns(facing)
        for line in _cut(facing, em, 0):
            if lines and not _stands_under(lines[-1], line):
                column += 1
            line.column = column
            lines.append(line)
    return lines


def _pull_back_overruns(pieces: list[Line]) -> None:
    """An address that cannot be broken may run into the next column, and would hide the gutter."""
    for index, piece in enumerate(pieces):
        size = piece.size
        if not _UNBROKEN(piece.text):
            continue
        around = pieces[max(0, index - 4) : index + 2]
        own = [other for other in around if 0.5 * size < abs(other.baseline - piece.baseline) < 2 * size]
        edge = max((other.right for other in own), default=piece.right)
        if piece.right < edge + 0.3 * size or abs(piece.left - min(other.left for other in own)) > 5 * size:
            continue
        beside = [
            other.left
            for other in pieces
            if edge < other.left < piece.right + size and abs(other.baseline - piece.baseline) < 1.5 * size
            if abs(other.drawn - piece.drawn) > 4
        ]
        if beside:
            piece.right = max(min(beside) - 3 * size, edge)


def _stands_under(above: Line, line: Line) -> bool:
    return line.turns == above.turns and line.baseline > above.baseline


def _cut(pieces: list[Line], em: float, depth: int) -> Iterator[Line]:
    bands = _bands(pieces)
    gutter = _gutter(pieces, em) if depth < _MAX_DEPTH else None
    if gutter is not None:
        parts = _storeys(bands, gutter, em)
        if len(parts) == 1:
            parts = [[p for p in pieces if p.left < gutter], [p for p in pieces if p.left >= gutter]]
        for part in parts:
            yield from _cut(part, em, depth + 1)
        return
    for group in _groups(bands, em):
        if (
            1 < len(group) < len(bands)
            and depth < _MAX_DEPTH
            or len(group[0]) > 3
            and len(group) < len(bands)
        ):
            yield from _cut([piece for band in group for piece in band], em, depth + 1)
        else:
            for band in group:
                yield from _rows(band)


def _bands(pieces: list[Line]) -> list[list[Line]]:
    """Cut wherever white space runs across."""
    bands: list[list[Line]] = []
    bottom = 0.0
    for piece in sorted(pieces, key=lambda piece: piece.baseline - 0.65 * piece.size):
        if not bands or piece.baseline - 0.65 * piece.size > bottom:
            bands.append([])
            bottom = piece.baseline
        bands[-1].append(piece)
        bottom = max(bottom, piece.baseline)
    return bands


def _inked(spans: list[Span], em: float) -> list[Span]:
    merged: list[Span] = []
    for left, right in sorted(spans):
        if not merged or left > merged[-1][1] + 0.4 * em:
            merged.append((left, right))
        elif right > merged[-1][1]:
            merged[-1] = (merged[-1][0], right)
    return merged


def _groups(bands: list[list[Line]], em: float) -> list[list[list[Line]]]:
    """Gather bands for as long as a gutter runs through them."""
    groups: list[list[list[Line]]] = []
    inked: list[Span] = []
    for band in bands:
        own = [(piece.left, piece.right) for piece in band]
        inked = _inked(inked + own, em)
        if groups and any(
            a[1] - inked[0][0] > 5 * em and inked[-1][1] - b[0] > 3 * em for a, b in pairwise(inked)
        ):
            groups[-1].append(band)
        else:
            groups.append([band])
            inked = own
    return groups


def _gutter(pieces: list[Line], em: float) -> float | None:
    inked = _inked([(piece.left, piece.right) for piece in pieces], em)
    drawn = sorted(pieces, key=lambda piece: piece.drawn) if len(inked) > 1 else []
    for (start, end), (gutter, _) in list(pairwise(inked))[:20]:
        before = [piece for piece in pieces if start <= piece.left <= end]
        if end - start < 9 * em and sum(bool(_LABEL.fullmatch(p.text)) for p in before) >= 0.6 * len(before):
            continue  # The list's numbers belong to the text beside them.
        right = sum(piece.left >= gutter for piece in pieces)
        fewer = min(right, len(pieces) - right)
        across = (
            a.left < gutter <= b.left and abs(a.baseline - b.baseline) < em / 2 for a, b in pairwise(drawn)
        )
        by_rows = sum(across) >= fewer / 2
        if not by_rows or fewer >= 4 and min(end - inked[0][0], inked[-1][1] - gutter) > 13 * em:
            return gutter
    return None


def _storeys(bands: list[list[Line]], gutter: float, em: float) -> list[list[Line]]:
    """Find columns that end together above other columns: a wide gap that the drawing order respects."""
    pieces = [piece for band in bands for piece in band]
    above = 0
    for upper, lower in pairwise(bands):
        above += len(upper)
        if min(p.baseline for p in lower) - max(p.baseline for p in upper) > 2.2 * em:
            top, rest = pieces[:above], pieces[above:]
            last = sorted(p.drawn for p in top)[-1 - len(top) // 20]
            if last < sorted(p.drawn for p in rest)[len(rest) // 20] and any(p.left >= gutter for p in rest):
                return [top, rest]
    return [pieces]


def _rows(band: list[Line]) -> Iterator[Line]:
    if len(band) == 1:
        yield band[0]
        return
    rows: list[list[Line]] = []
    for piece in sorted(band, key=lambda piece: piece.baseline):
        if rows and piece.baseline - rows[-1][0].baseline < 0.55 * max(piece.size, rows[-1][0].size):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    if len(rows) > 4:  # Something lies across the gutter, so only the drawing order is left to go by.
        rows = [[piece] for piece in sorted(band, key=lambda piece: piece.drawn)]
    for row in rows:
        line, *others = sorted(row, key=lambda piece: piece.left)
        for piece in others:
            gap = (piece.left - line.right) / line.size
            stretched = piece.drawn == line.drawn + 1 and 0 < gap < 1.8  # A loosely justified line.
            beside = len(piece.text) > 25 < len(line.text) and abs(gap) > 0.7 and not stretched
            overlaid = gap < -2 and min(len(piece.text), len(line.text)) > 3
            if beside or overlaid:
                yield line
                line = piece
            else:
                line.extend(piece)
                line.drawn = piece.drawn
        yield line
