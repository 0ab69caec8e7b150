"""Parts one person's name into family name, given names and suffix."""

# ruff: noqa: SIM905
import re

from models_ml.normalize.characters import KATAKANA
from models_ml.normalize.names.pieces import Piece
from models_ml.normalize.names.words import PARTICLES

Name = dict[str, str]

# In Portuguese these belong to the family name.
_KINSHIP = frozenset("filho neto netto júnior junior sobrinho".split())
_KATAKANA_SPACE = re.compile(f"(?<=[{KATAKANA}A-Z]) (?=[{KATAKANA}])|(?<=[{KATAKANA}]) ")
_FAMILY_THEN_INITIALS = re.compile(r"([WCAplo]+?)(?:I[IAp]*|(?<=[WCl])A(?:I*|A|I*p[IAp]*)|(?<=A)A)")
_CAPITALS_FIRST = re.compile(r"(p*[CA][CAp]*)[WI][WIp]*")
_CAPITALS_LAST = re.compile(r"([WI]*W[WI]*?)p*[CA][CAp]*")
_LEADING_INITIALS = re.compile(r"I+(?:pI+)*|A(?=.)I*")


def inverted(family: Piece, given: Piece) -> Name:
    """A name printed as "Family, Given"."""
    family_words, _, first_suffix = _without_suffix(family)
    given_words, _, suffix = _without_suffix(given)
    return _name(family_words, given_words, first_suffix or suffix)


def single(piece: Piece, initials_only: bool) -> Name:
    """A name without a comma. `initials_only` says that the list abbreviates given names."""
    words, shapes, suffix = _without_suffix(piece)
    if len(words) == 1:
        return {"literal": words[0]} if shapes in "AC" else _name(words, [], suffix)
    if count := _family_first(words, shapes, initials_only):
        return _name(words[:count], words[count:], suffix)
    count = _given_first(words, shapes, initials_only)
    return _name(words[count:], words[:count], suffix)


def _family_first(words: list[str], shapes: str, initials_only: bool) -> int:
    """The number of words in a family name that comes first, or 0."""
    if shapes == "WI":
        return 1
    if match := _FAMILY_THEN_INITIALS.fullmatch(shapes):
        # Wei WANG and Jian LI have their family name last, unless the list is one of initials.
        named = shapes[-1] == "A" and not initials_only and len(words[-1]) == 4 and _speakable(words[-1])
        return 0 if named else match.end(1)
    match = _CAPITALS_FIRST.fullmatch(shapes)
    if match and (match[1] != "A" or (not initials_only and _is_word(words[0]))):
        return match.end(1)
    return 0


def _given_first(words: list[str], shapes: str, initials_only: bool) -> int:
    """The number of words before the family name."""
    if match := _CAPITALS_LAST.fullmatch(shapes):
        return match.end(1)
    last = len(words) - 1
    if (match := _LEADING_INITIALS.match(shapes)) and (initials_only or shapes.startswith("II")):
        return min(match.end(), last)
    if words[last].lower() in _KINSHIP and last > 1:
        last -= 1
    for index in range(last):
        if shapes[index] == "p":
            return index - (words[index] in ("y", "i", "e") and index > 1)
        if index and shapes[index] != "I" and words[index].lower() in PARTICLES and words[index] != "Bin":
            return index
    return last


def _is_word(capitals: str) -> bool:
    """Whether the capitals before a given name are a family name (ROY Luc), and not initials (PJ Roe)."""
    return (
        bool(re.search("[AEIOUYÉÈ]", capitals))
        if len(capitals) == 4
        else len(capitals) == 3 and _speakable(capitals)
    )


def _speakable(capitals: str) -> bool:
    return bool(re.fullmatch("(?:[^AEIOU]|[CSZ]H)?[AEIOU]+(?:[^AEIOU]|NG|[^AEIOU][AEIOU])?", capitals))


def _without_suffix(piece: Piece) -> tuple[list[str], str, str]:
    words, shapes = piece.words, piece.shapes
    if len(words) > 1:
        # II and IV are initials in "Petrov IV".
        if len(words) > 2 and words[-1] in ("II", "IV"):
            return words[:-1], shapes[:-1], words[-1]
        if (at := shapes.find("s", 1)) > 0:
            return words[:at] + words[at + 1 :], shapes[:at] + shapes[at + 1 :], words[at]
    return words, shapes, ""


def _name(family: list[str], given: list[str], suffix: str) -> Name:
    name = {"family": " ".join(family).removesuffix(".") or family[0]}
    count = len(given)
    while count > 1 and given[count - 1] in PARTICLES:
        count -= 1
    if given:
        name["given"] = " ".join(given[:count])
    if count < len(given):
        name["dropping-particle"] = " ".join(given[count:])
    if suffix:
        name["suffix"] = suffix
    return {part: with_middle_dots(value) for part, value in name.items()} if name["family"] >= "ァ" else name


def with_middle_dots(text: str) -> str:
    """Puts back the dots between the words of a name in katakana."""
    return _KATAKANA_SPACE.sub("・", text)
