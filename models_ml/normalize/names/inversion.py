"""Decides whether a comma parts two people, or one person's family name from the given names."""

import re

from models_ml.normalize.names.pieces import AND, BREAK, COMMA, Piece
from models_ml.normalize.names.words import PARTICLES

_INITIALS = re.compile("[IA][IAp]*s?")
_NEVER_GIVEN = ("Van", "Von", "De", "Del", "Della", "Dos", "Ten", "Ter")
_OFTEN_GIVEN = ("Ben", "Bin", "Al", "Les")


def is_inverted(pieces: list[Piece], index: int, initials_only: bool) -> bool:
    """Whether this piece is a family name and the next holds its given names."""
    if index + 1 == len(pieces):
        return False
    family, given = pieces[index], pieces[index + 1]
    shapes = family.shapes.rstrip("s")
    if not shapes or given.link != COMMA or given.organisation or "K" in given.shapes or given.shapes == "s":
        return False
    # In "DE LA TOUR Anne, MOREL Luc", each has a family name in capitals and a given name.
    if "C" in shapes and all("W" in own and own.strip("WIp") for own in (shapes, given.shapes)):
        return False
    if "I" in shapes:
        # St. Clair, de la O Campos
        opens = shapes[0] == "p" or family.words[0] == "St."
        return opens and shapes[-1] == "W" and "W" not in given.shapes
    after = pieces[index + 2] if index + 2 < len(pieces) and pieces[index + 2].link == COMMA else None
    if _has_own_initials(shapes, given.shapes) or (shapes == "AW" and after):
        return False
    if _INITIALS.fullmatch(given.shapes):
        return True
    if after and not after.shapes.strip("Ip") and "I" not in given.shapes:
        return False
    # In "Hale JT, Roe, Finch K" someone has lost their initials.
    if initials_only and index and pieces[index - 1].shapes in ("WA", "WI") and given.shapes in ("WA", "WI"):
        return pieces[0].shapes == "W"
    if len(shapes.lstrip("p")) == 1 or shapes[0] == "p":
        return True
    if len(given.shapes.rstrip("Ips")) == 1 and shapes != "AW":
        return given.shapes[-1] != "I" or index == 0 or (after is None and "." in given.words[-1])
    return _is_double_name(family, given, len(pieces)) or _alone_between_breaks(pieces, index)


def _has_own_initials(shapes: str, following: str) -> bool:
    """Whether short capitals end a whole name, as in "WANG XY, LI Z", unlike "TAVARES NETO, Rui"."""
    if len(shapes) < 2 or shapes[-1] != "A":
        return False
    if shapes[-2] == "W":
        return following[0] != "I"
    return following[0] in "CAp" and (shapes[-2] == "C" or len(following) > 1)


def _is_double_name(family: Piece, given: Piece, count: int) -> bool:
    """Whether several words, before a comma and several more, are one family name."""
    first = family.words[0]
    if first in _NEVER_GIVEN or ("W" not in family.shapes and "W" in given.shapes):
        return True
    return (
        first.lower() in PARTICLES and first not in _OFTEN_GIVEN and count == 2 and len(family.words[-1]) > 3
    )


def _alone_between_breaks(pieces: list[Piece], index: int) -> bool:
    """Semicolons, slashes or "and" part the people of this list, so the comma is inside a name."""
    if index + 2 < len(pieces):
        after = pieces[index + 2].link
        if pieces[index].link == BREAK == after:
            return True
        # Ruiz Peralta, Ana Maria and Gil, Luis
        inverted_next = index + 3 < len(pieces) and pieces[index + 3].link == COMMA
        return pieces[index].link != COMMA and after == AND and inverted_next
    return index > 0 and pieces[index].link != COMMA and pieces[1].link == COMMA
