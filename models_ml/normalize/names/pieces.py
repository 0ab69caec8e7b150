"""Cuts a list of names at its commas and conjunctions."""

import re
from dataclasses import dataclass

from models_ml.normalize.characters import KATAKANA
from models_ml.normalize.names.organisations import strength
from models_ml.normalize.names.words import shape

COMMA, AND, BREAK = ",", "&", ";"

_WORDS = "and|und|et|u\\.|och|og|dan|with|и|και|AND|UND|ET|And"
_SEPARATOR = re.compile(rf"( ?[,;/&][,;/&. ]*(?:(?:{_WORDS}) )?| (?:{_WORDS}|[-–—]) )")
_SHORT_AND = re.compile(r"(?:^| )(?:y|e|i|en|ja|a) ")
_GLUED = re.compile(r"(?<=[^\W\d]\.)(?=[^\W\da-z][a-zà-ÿ]++(?!\.)|and )")
_GLUED_INITIALS = re.compile(r"([A-Z][a-zà-ÿ]+)((?:[A-Z]\.?){1,3})")
_FOREIGN = f"[{KATAKANA}A-Za-z.]"
# A middle dot parts the words of a foreign name, but whole Japanese names.
_INNER_DOT = re.compile(rf"(?<={_FOREIGN}) ?[・•·] ?(?={_FOREIGN})(?![A-Z]\. )")
_KATAKANA_AFTER_INITIAL = re.compile(rf"(?<=[A-Z]\.)(?=[{KATAKANA}])")
# French style: MOREL (J.-P.) and MOREL (Jeanne)
_BRACKETED_GIVEN = re.compile(
    r"(?:(?<=\w) ?\(((?:\w{1,3}\.[ -]?){1,4}|\w)\)|(?<=[A-ZÉ]{3}) \(([A-ZÉ][a-zà-ÿ]+(?:-\w+)?)\))"
)
_BRACKETED_TEAM = re.compile(r"[(\[](?:for |on behalf of )?([^()\[\]]{1,60} [Cc]ollaborations?)[)\]]?")
_WIDE = str.maketrans("，、；／＆．（）", ",,;/&.()")


@dataclass(slots=True)
class Piece:
    """`separator` is the printed text before the piece, and `link` its kind."""

    words: list[str]
    shapes: str
    separator: str
    link: str
    organisation: int


def cut(text: str) -> list[Piece]:
    if not text.isascii():
        text = (
            _INNER_DOT.sub(" ", text.translate(_WIDE))
            .replace("・", ";")
            .replace("•", ";")
            .replace(" · ", ";")
        )
        text = _KATAKANA_AFTER_INITIAL.sub(" ", text)
    if "(" in text or "[" in text:
        text = _BRACKETED_TEAM.sub(r"; \1", _BRACKETED_GIVEN.sub(_as_inverted, text))
    if "." in text:
        text = _GLUED.sub(" ", text.replace(" .", "."))
        text = re.sub(r"\. -(?=\w)", ".-", text) if ". -" in text else text
    parts = ["", *_SEPARATOR.split(text)]
    pieces: list[Piece] = []
    for index in range(1, len(parts), 2):
        separator, part = parts[index - 1], parts[index]
        if len(parts) > 2 and " " not in part and (glued := _GLUED_INITIALS.fullmatch(part)):
            part = f"{glued[1]} {glued[2]}"
        if short := _SHORT_AND.search(part):
            left, right = part[: short.start()], part[short.end() :]
            more = index + 1 < len(parts) and _link(parts[index + 1]) == COMMA
            if _parts_people(left, right, pieces[-1] if pieces and _link(separator) == COMMA else None, more):
                _add(pieces, separator, left)
                separator, part = short[0], right
        _add(pieces, separator, part)
    return pieces


def _as_inverted(match: re.Match[str]) -> str:
    return f", {match[1] or match[2]}"


def _add(pieces: list[Piece], separator: str, part: str) -> None:
    if words := part.split():
        shapes = "".join(map(shape, words))
        pieces.append(Piece(words, shapes, separator, _link(separator), strength(words, shapes)))


def _link(separator: str) -> str:
    if separator == ", ":
        return COMMA
    if not separator or ";" in separator or "/" in separator or separator[1:2] in ("-", "–", "—"):
        return BREAK
    return AND if separator.strip(",. ") else COMMA


def _parts_people(left: str, right: str, before: Piece | None, more: bool) -> bool:
    """The y of "Pérez, Ana y Gil, Luis" parts two people, and that of "Ortega y Gasset" does not."""
    if not left:
        return True
    if " " not in left and shape(left) != "I" and (before is None or "I" in before.shapes):
        return False
    return (more and before is not None) or (" " in right and shape(left.rsplit(" ", 1)[-1]) != "p")
