"""Decides which pieces of a list belong to one name."""

import re
from typing import NamedTuple

from models_ml.normalize.names.bodies import join_organisations
from models_ml.normalize.names.east_asian import east_asian
from models_ml.normalize.names.inversion import is_inverted
from models_ml.normalize.names.person import Name, inverted, single, with_middle_dots
from models_ml.normalize.names.pieces import COMMA, Piece, cut
from models_ml.normalize.names.plain import BODY, FAMILY, chance_of
from models_ml.normalize.names.repairs import restore_commas

_ABBREVIATED = re.compile("[IA]+p*[WC]s?|p*[WC][IA]+s?")
_FAMILY_IN_CAPITALS = re.compile("W[WI]*[Ap]*C+|[Ap]*C+W[WI]*")
_DEBRIS = re.compile(r"[\d:?!\[\]\"“”]")
_PLAIN = re.compile("Wp?W(?:p?W){0,3}")
_ACRONYMS = re.compile("[A-Z]{2,6} [A-Z]{4}")
_UNLIKELY = 0.3
_MOST_WORDS = 40
_TWO_PEOPLE = re.compile("[WC]I+p*[WC]I|I[WC]+I+[WC]|IlI")


class Names(NamedTuple):
    """`clear` is False if the list would not split. `probability` is that of the models' guesses."""

    names: list[Name]
    clear: bool
    probability: float


def read_names(text: str, chinese: bool = False) -> Names:
    pieces = restore_commas(join_organisations(cut(text)))
    _settle_capitals(pieces)
    abbreviated = sum(_ABBREVIATED.fullmatch(piece.shapes) is not None for piece in pieces)
    initials_only = abbreviated * 2 >= len(pieces) > 1
    family_only = _family_only(pieces)
    with_body = len(pieces) == 2 and bool(pieces[0].organisation or pieces[1].organisation)
    names: list[Name] = []
    clear, probability, index = True, 1.0, 0
    while index < len(pieces):
        piece = pieces[index]
        index += 1
        if piece.organisation:
            names.append({"literal": with_middle_dots(" ".join(piece.words))})
        elif len(piece.words) > _MOST_WORDS:
            names.append({"literal": " ".join(piece.words)})
            clear = False
        elif "K" in piece.shapes:
            for name, chance in east_asian(piece.words, chinese, family_only):
                names.append(name)
                probability *= chance
        elif not family_only and is_inverted(pieces, index - 1, initials_only):
            names.append(inverted(piece, pieces[index]))
            clear = clear and not _TWO_PEOPLE.search(pieces[index].shapes)
            index += 1
        elif len(pieces) == 2 == index + 1 and (chance := _double_family(piece, pieces[1])) > 0.7:
            return Names([inverted(piece, pieces[1])], True, chance)
        else:
            # Among other whole names, plain words are a person too.
            stands_out = len(pieces) == 1 or initials_only or with_body
            chance = chance_of(BODY, piece.words) if stands_out and _PLAIN.fullmatch(piece.shapes) else 0
            probability *= max(chance, 1 - chance) if chance > _UNLIKELY else 1
            if chance > 0.5:
                names.append({"literal": " ".join(piece.words)})
                continue
            names.append(single(piece, initials_only))
            clear = clear and _is_whole(piece, family_only or len(pieces) == 1)
            # UNEP WCMC is two acronyms as likely as a name with four initials.
            if len(pieces) == 1 and _ACRONYMS.fullmatch(" ".join(piece.words)):
                probability *= 0.5
    people = "".join([name.get("family", "") + name.get("given", "") for name in names])
    return Names(names, clear and not _DEBRIS.search(people), probability)


def _double_family(first: Piece, second: Piece) -> float:
    """The chance that "Ruiz Peralta, Ana Inés" is one person, and not two."""
    if not first.shapes == "WW" == second.shapes or second.link != COMMA:
        return 0
    return chance_of(FAMILY, first.words)


def _settle_capitals(pieces: list[Piece]) -> None:
    """Beside "Anne MERCADIER", the ROY of "Luc ROY" is a name and not initials."""
    if len(pieces) > 1 and any(
        _FAMILY_IN_CAPITALS.fullmatch(p.shapes) and not p.organisation for p in pieces
    ):
        for piece in pieces:
            if "W" in piece.shapes:
                piece.shapes = piece.shapes.replace("A", "C")


def _family_only(pieces: list[Piece]) -> bool:
    """Whether the list gives no given names, as in "Hale, Roe and Finch" or "山田, 鈴木"."""
    if len(pieces) < 2 or any(piece.shapes.lstrip("p") not in ("W", "K") for piece in pieces):
        return False
    if pieces[0].shapes == "K":
        lengths = [len(piece.words[0]) for piece in pieces]
        return max(lengths) <= 3 and lengths.count(3) * 2 < len(lengths)
    return pieces[-1].link != COMMA or len(pieces) == 3


def _is_whole(piece: Piece, bare_is_fine: bool) -> bool:
    shapes = piece.shapes
    if len(shapes) == 1:
        return shapes in "AC" or (bare_is_fine and shapes != "I")
    return bool(shapes.strip("Ip")) and not _TWO_PEOPLE.search(shapes) and "WWWW" not in shapes
