"""Restores the commas that a list of names leaves out."""

import re

from models_ml.normalize.names.pieces import BREAK, COMMA, Piece

# "Hale J Roe KL" and "J. Hale K. Roe"
_RUN = re.compile("(?:p*[WC][IA]+){2,}+|(?:I+p*[WC]){2,}+")
_FAMILY_FIRST = re.compile("p*[WC][IA]+")
_INITIALS_FIRST = re.compile("I+p*[WC]")
_STRADDLING = re.compile("(I+)p*[WC]")


def restore_commas(pieces: list[Piece]) -> list[Piece]:
    restored: list[Piece] = []
    for index, piece in enumerate(pieces):
        shapes = piece.shapes
        if restored and piece.link == COMMA and _is_suffix(piece, restored[-1]):
            restored[-1].words += piece.words
            restored[-1].shapes = restored[-1].shapes.rstrip("s") + "s"
        elif len(shapes) < 2 or piece.organisation:
            restored.append(piece)
        elif len(shapes) > 3 and _RUN.fullmatch(shapes):
            person = _INITIALS_FIRST if shapes[0] == "I" else _FAMILY_FIRST
            restored += [_part(piece, *match.span()) for match in person.finditer(shapes)]
        elif restored and (match := _straddles(restored[-1], pieces, index)):
            restored += [_part(piece, 0, match.end(1)), _part(piece, match.end(1), len(shapes))]
        else:
            restored.append(piece)
    return restored


def _is_suffix(piece: Piece, before: Piece) -> bool:
    if len(piece.words) > 1 or before.organisation or before.shapes[-1] == "s":
        return False
    # After a bare family name, these capitals are initials.
    return (
        piece.shapes == "s"
        or (piece.words[0] in ("II", "IV") and before.shapes.strip("p") != "W")
        or piece.words[0] == "JR."
    )


def _straddles(before: Piece, pieces: list[Piece], index: int) -> re.Match[str] | None:
    """Matches a piece that ends one name and starts the next, as the middle of "Hale, J. Roe, K." does."""
    piece = pieces[index]
    if "I" in before.shapes or index + 1 == len(pieces) or not piece.link == COMMA == pieces[index + 1].link:
        return None
    if piece.shapes[0] == "W":
        return re.fullmatch("(W)p*[CA]+", piece.shapes) if piece.words[0].endswith(".") else None
    ends_in_initials = not pieces[index + 1].shapes.strip("I") or (
        not pieces[-1].shapes.strip("I") and pieces[-2].shapes[0] == "I"
    )
    return _STRADDLING.fullmatch(piece.shapes) if ends_in_initials else None


def _part(piece: Piece, start: int, end: int) -> Piece:
    words, shapes = piece.words[start:end], piece.shapes[start:end]
    if shapes == "W":
        words = [words[0].rstrip(".")]
    return Piece(words, shapes, "", BREAK if start else piece.link, 0)
