"""The journal, book or meeting that a part belongs to: 773 and 711."""

import re
from collections.abc import Iterator

from pymarc import Field

from models_ml.formats.marc.control import level
from models_ml.formats.marc.fields import ended, field
from models_ml.formats.values import iso_date, names, text, years
from models_ml.records import Csl

_PARTS = {"volume": "vol.", "issue": "no.", "chapter-number": "ch."}


def host_fields(item: Csl) -> Iterator[Field]:
    yield from field("711", "2 ", ("a", ended(text(item, "event-title"))))
    if level(item) == "m":
        return
    editors = [f"{name.family}, {name.given}".rstrip(", ") for name in names(item, "editor")[:1]]
    imprint = " : ".join(filter(None, (text(item, "publisher-place"), text(item, "publisher"))))
    series = " ; ".join(filter(None, (text(item, "collection-title"), text(item, "collection-number"))))
    yield from field(
        "773",
        "0 ",
        ("a", "".join(editors) if level(item) == "a" else ""),
        ("t", text(item, "container-title")),
        ("b", text(item, "edition")),
        ("d", ", ".join(filter(None, (imprint, years(item)))) if imprint or level(item) == "a" else ""),
        ("k", series),
        ("g", _related_parts(item)),
        ("q", _enumeration(item)),
        ("x", text(item, "ISSN")),
        ("z", text(item, "ISBN").replace("-", "")),
    )


def _related_parts(item: Csl) -> str:
    """vol. 12, no. 3 (2001-05), p. 101-110"""
    parts = ", ".join(f"{cue} {value}" for key, cue in _PARTS.items() if (value := text(item, key)))
    if level(item) == "b" and (date := iso_date(item, "issued")):
        parts = f"{parts} ({date})".lstrip()
    page = text(item, "page")
    return ", ".join(filter(None, (parts, page and f"p. {page}")))


def _enumeration(item: Csl) -> str:
    """12:3<101"""
    numbers = ":".join(filter(None, (text(item, "volume"), text(item, "issue"))))
    first_page = re.split("[-–,]", text(item, "page"))[0]
    return f"{numbers}<{first_page}" if numbers and first_page else numbers
