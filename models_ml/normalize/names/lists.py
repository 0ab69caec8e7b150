"""Decides which pieces of a list belong to one name."""

import re
from typing import NamedTuple

from models_ml.normalize.names.bodies import join_organisations
from models_ml.normalize.names.east_asian import east_asian
from models_ml.normalize.names.person import Name, inverted, single, with_middle_dots
from models_ml.normalize.names.pieces import AND, BREAK, COMMA, Piece, cut
from models_ml.normalize.names.repairs import restore_commas
from models_ml.normalize.names.words import PARTICLES

_GIVEN_INITIALS = re.compile("[IA][IAp]*s?")
_ABBREVIATED = re.compile("[IA]+p*[WC]s?|p*[WC][IA]+s?")
_NEVER_GIVEN = frozenset("Van Von De Del Della Dos Ten Ter".split())
_TWO_PEOPLE = re.compile("[WC]I+p*[WC]I|I[WC]+I+[WC]")


class Names(NamedTuple):
    """`clear` is False if the list would not split. `probability` judges names printed without a space."""

    names: list[Name]
    clear: bool
    probability: float


def read_names(text: str, chinese: bool = False) -> Names:
    pieces = restore_commas(join_organisations(cut(text)))
    abbreviated = sum(_ABBREVIATED.fullmatch(piece.shapes) is not None for piece in pieces)
    initials_only = abbreviated * 2 >= len(pieces) > 1
    family_only = _family_only(pieces)
    names: list[Name] = []
    clear, probability, index = True, 1.0, 0
    while index < len(pieces):
        piece = pieces[index]
        index += 1
        if piece.organisation:
            names.append({"literal": with_middle_dots(" ".join(piece.words))})
        elif "K" in piece.shapes:
            for name, chance in east_asian(piece.words, chinese, family_only):
                names.append(name)
                probability *= chance
        elif not family_only and _is_inverted(pieces, index - 1):
            names.append(inverted(piece, pieces[index]))
            clear = clear and not _TWO_PEOPLE.search(pieces[index].shapes)
            index += 1
        else:
            names.append(single(piece, initials_only))
            clear = clear and _is_whole(piece, family_only or len(pieces) == 1)
    return Names(names, clear and not any(_has_debris(name) for name in names), probability)


def _family_only(pieces: list[Piece]) -> bool:
    """Whether the list gives no given names, as in "Hale, Roe and Finch" or "山田, 鈴木"."""
    if len(pieces) < 2 or any(piece.shapes.lstrip("p") not in ("W", "K") for piece in pieces):
        return False
    if pieces[0].shapes == "K":
        lengths = [len(piece.words[0]) for piece in pieces]
        return max(lengths) <= 3 and lengths.count(3) * 2 < len(lengths)
    return pieces[-1].link != COMMA or len(pieces) == 3


def _is_inverted(pieces: list[Piece], index: int) -> bool:
    """Whether this piece is a family name and the next holds its given names."""
    if index + 1 == len(pieces):
        return False
    family, given = pieces[index], pieces[index + 1]
    if given.link != COMMA or given.organisation or "K" in given.shapes or given.shapes == "s":
        return False
    shapes = family.shapes.rstrip("s")
    if "I" in shapes:
        # St. Clair, de la O Campos
        return (
            shapes[-1] == "W" and (shapes[0] == "p" or family.words[0] == "St.") and "W" not in given.shapes
        )
    after = pieces[index + 2] if index + 2 < len(pieces) and pieces[index + 2].link == COMMA else None
    if not shapes or shapes.endswith(("WA", "CA")) and given.shapes[0] != "I" or shapes == "AW" and after:
        return False
    if _GIVEN_INITIALS.fullmatch(given.shapes):
        # In "WANG XY, LI Z" the short names only look like initials.
        return not (
            given.shapes[0] == "A" and len(given.shapes) > 1 and len(shapes) > 1 and shapes[-1] == "A"
        )
    if after and after.shapes.strip("Ip") == "" and "I" not in given.shapes:
        return False
    if len(shapes.lstrip("p")) == 1 or shapes[:1] == "p":
        return True
    # A family name of several words, or a whole name followed by another.
    if len(given.shapes.rstrip("Ips")) == 1 and shapes != "AW":
        return given.shapes[-1] != "I" or "." in given.words[-1] and after is None or index == 0
    return (
        family.words[0] in _NEVER_GIVEN
        or family.words[0].lower() in PARTICLES
        and len(pieces) == 2
        and len(family.words[-1]) > 3
        and family.words[0] not in ("Ben", "Bin", "Al", "Les")
        or "W" not in shapes
        and "W" in given.shapes
        or _alone_between_breaks(pieces, index)
    )


def _alone_between_breaks(pieces: list[Piece], index: int) -> bool:
    """Semicolons or slashes part the people of this list, so the comma is inside a name."""
    if index + 2 < len(pieces):
        return pieces[index].link == BREAK == pieces[index + 2].link
    return index > 0 and pieces[index].link in (BREAK, AND) and pieces[1].link == COMMA


def _is_whole(piece: Piece, bare_is_fine: bool) -> bool:
    shapes = piece.shapes
    if len(shapes) == 1:
        return shapes in "AC" or bare_is_fine and shapes != "I"
    return bool(shapes.strip("Ip")) and not _TWO_PEOPLE.search(shapes) and "WWWW" not in shapes


def _has_debris(name: Name) -> bool:
    return re.search(r"[\d:?!\[\]\"“”]", name.get("family", "") + name.get("given", "")) is not None
