"""Vertical Japanese that is drawn a character at a time, with upright digits among the characters."""

from models_ml.pdf.lines import Line, as_read, is_cjk

_MAX_ACROSS = 3  # So many digits may stand side by side in a vertical line.


def stack_characters(pieces: list[Line]) -> list[Line]:
    """Turn each run of characters that stand under one another into one vertical line."""
    down = [p for p in pieces if p.turns == 1 or len(p.text) == 1 and is_cjk(p.text)]
    japanese = sum(len(piece.text) for piece in down if is_cjk(piece.text))
    if japanese < 10 or sum(len(piece.text) for piece in down) < 0.2 * sum(len(p.text) for p in pieces):
        return pieces
    runs: list[list[Line]] = []
    for piece in pieces:
        if runs and _under(runs[-1][-1], piece):
            runs[-1].append(piece)
        else:
            runs.append([piece])
    lines: list[Line] = []
    for run in runs:
        vertical = len(run) > 1 and any(piece.turns == 1 or is_cjk(piece.text) for piece in run)
        lines += [_stack(run)] if vertical else run
    # A character or a number may have a line to itself, or stand too far from the one before it.
    if boxes := [line.box for line in lines if line.turns == 1 and len(line.text) > _MAX_ACROSS]:
        top, bottom = min(box.y0 for box in boxes), max(box.y1 for box in boxes)
        for line in lines:
            if not line.turns and len(line.text) <= _MAX_ACROSS and top < line.baseline < bottom:
                _stack([line])
    return lines


def _under(above: Line, piece: Line) -> bool:
    if not all(p.turns == 1 or p.turns == 0 and len(p.text) <= _MAX_ACROSS for p in (above, piece)):
        return False
    a, b, size = above.box, piece.box, max(above.size, piece.size)
    aside = abs(a.x0 + a.x1 - b.x0 - b.x1) / 2
    return aside < 0.75 * size and b.y1 > a.y1 - 0.4 * size and b.y0 - a.y1 < 2.2 * size


def _stack(run: list[Line]) -> Line:
    line = run[0]
    for piece in run:
        left, top, right, bottom = as_read(piece.box, 1)
        if piece.turns == 0:  # The font's box is taller than the square that the character takes.
            middle = piece.baseline - 0.38 * piece.size
            left, right = middle - piece.size / 2, middle + piece.size / 2
        piece.left, piece.right, piece.turns = left, right, 1
        piece.baseline = (top + bottom) / 2 + 0.3 * piece.size
    baseline = sorted(piece.baseline for piece in run)[len(run) // 2]
    for piece in run[1:]:
        if piece.left - line.right < 0.7 * line.size and (is_cjk(piece.text) or is_cjk(line.text[-1])):
            piece.left = line.right
        piece.baseline = line.baseline
        line.extend(piece)
    line.baseline = baseline
    return line
