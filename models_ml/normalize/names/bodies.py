"""Puts together an organisation's name that was cut at its own commas and conjunctions."""

# ruff: noqa: SIM905
from models_ml.normalize.names.pieces import AND, BREAK, COMMA, Piece

_COUNTRIES = ("US", "U.S.", "UK", "U.K.", "EU", "UN")
_LEGAL_FORMS = frozenset("inc ltd llc co corp gmbh plc".split())


def join_organisations(pieces: list[Piece]) -> list[Piece]:
    if not any(piece.organisation for piece in pieces):
        return pieces
    joined: list[Piece] = []
    for index, piece in enumerate(pieces):
        following = pieces[index + 1] if index + 1 < len(pieces) else None
        # "Bank, J." and "Service, Robert" are people.
        has_given = following is not None and following.link == COMMA and not following.organisation
        if (
            has_given
            and following
            and (not following.shapes.strip("Ip") or (following.shapes == "A" and piece.shapes == "W"))
        ):
            piece.organisation *= len(piece.words) > 2
        elif has_given and len(piece.words) == 1 and len(pieces) == 2 and "K" not in piece.shapes:
            piece.organisation = 0
        elif joined and _continues(joined[-1], piece, len(joined) == 1):
            _absorb(joined[-1], piece)
            continue
        joined.append(piece)
    return joined


def _continues(left: Piece, right: Piece, first: bool) -> bool:
    if right.words[0].lower().rstrip(".") in _LEGAL_FORMS:
        return True
    if "K" in left.shapes[-1] + right.shapes:
        return False
    if right.separator.strip() in ("-", "–", "—"):
        # An acronym may stand before the name that it shortens.
        return bool(left.organisation or (left.shapes in ("A", "C") and right.organisation))
    if right.link == BREAK or right.words[0].lower() == "the":
        return False
    if not left.organisation:
        # Food and Agriculture Organization
        opens = first or left.link != COMMA or len(left.words) > 1
        plain = (not set(left.shapes) & set("IA") or left.words[0] in _COUNTRIES) and len(left.words) <= (
            4 if first else 1
        )
        return (
            bool(right.organisation) and right.link == AND and "," not in right.separator and opens and plain
        )
    if right.organisation:
        # Two bodies, or a body and its department.
        return left.organisation == 1 or right.organisation == 1 or (right.link == COMMA and first)
    if "I" in right.shapes or (
        right.shapes[-1] == "A" and len(right.shapes) > 1 and right.words[-1][0] != "("
    ):
        return False
    return (
        "o" in left.shapes[-12:]
        or "p" in left.shapes[-12:]
        or left.organisation == 1
        or len(right.words) == 1
    )


def _absorb(left: Piece, right: Piece) -> None:
    left.words[-1] += right.separator.rstrip()
    left.words += right.words
    left.shapes = left.shapes[-12:] + right.shapes
    left.organisation = max(left.organisation, right.organisation, 1)
