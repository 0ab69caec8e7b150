"""Names and title: 1XX, 245 and 7XX."""

import re
from collections.abc import Iterator

from pymarc import Field

from models_ml.formats.marc.control import language
from models_ml.formats.marc.fields import field, punctuated
from models_ml.formats.values import Name, names, text
from models_ml.records import Csl

_RELATORS = {"author": "aut", "editor": "edt", "translator": "trl", "contributor": "ctb"}
_ENGLISH_ARTICLE = re.compile(
    r"\W{0,3}(?:the |an |a (?!priori|posteriori|to z|and |& |la ))\W{0,3}", re.IGNORECASE
)
_OTHER_ARTICLE = re.compile(
    r"\W{0,3}(?:(?:der|die|das|eine?|le|la|les|une?|una|el|los|las|il|gli|os|uma?|o|het|een) |l['’])"
    r"(?!niñ[oa]|angeles|vegas|salvador|paz)\W{0,3}",
    re.IGNORECASE,
)
_ENGLISH = re.compile(r"\b(?:the|of|and|for|with|from|on|to)\b", re.IGNORECASE)


def name_fields(item: Csl) -> list[Field]:
    """The first author as the main entry, and everyone else as added entries."""
    found: list[Field] = []
    for role in _RELATORS:
        for name in names(item, role):
            found += _heading("1" if role == "author" and not found else "7", name, role)
    return found


def _heading(group: str, name: Name, role: str) -> Iterator[Field]:
    given = f"{name.given} {name.particle}".strip()
    heading = f"{name.family}, {given}" if given else name.family
    subfields = punctuated(("", "a", heading), (",", "c", name.suffix), (",", "e", role))
    tag, indicators = (f"{group}10", "2 ") if name.is_organisation else (f"{group}00", "1 ")
    return field(tag, indicators, *subfields, ("4", _RELATORS[role]))


def title_field(item: Csl) -> Iterator[Field]:
    # 245 is required, and square brackets show that the cataloguer supplied the words.
    title = text(item, "title") or "[Title not given]"
    main, subtitle = title, ""
    if cut := re.search(r"(?<=\S) ?: (?=\S)", title):
        main, subtitle = title[: cut.start()], title[cut.end() :]
    indicators = f"{int(bool(names(item, 'author')))}{_nonfiling(main, title, language(item))}"
    return field("245", indicators, *punctuated(("", "a", main), (" :", "b", subtitle)))


def _nonfiling(main: str, title: str, code: str) -> int:
    """The number of characters that a leading article takes."""
    match = _ENGLISH_ARTICLE.match(main)
    # "Die casting of zinc" has no article.
    if not match and code != "eng" and (code or not _ENGLISH.search(title)):
        match = _OTHER_ARTICLE.match(main)
    return match.end() if match and match.end() < min(len(main), 10) else 0
