"""Reads the values of a CSL-JSON item as plain text."""

import re
from typing import NamedTuple

from models_ml.records import Csl

# What XML 1.0 forbids or discourages. MARC's own delimiters are among these.
_UNWRITABLE = re.compile("[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")


class Name(NamedTuple):
    """`family` holds the whole name of an organisation."""

    family: str
    given: str
    particle: str
    suffix: str
    is_organisation: bool


def text(item: Csl, key: str) -> str:
    """The value on one line without control characters, or an empty string."""
    value = item.get(key)
    if value is None:
        return ""
    if not isinstance(value, str | int | float):
        raise ValueError(f"{key} is not text")
    return " ".join(_UNWRITABLE.sub("", str(value)).split())


def names(item: Csl, role: str) -> list[Name]:
    found = []
    for name in item.get(role) or ():
        if literal := text(name, "literal"):
            found.append(Name(literal, "", "", "", True))
            continue
        family = f"{text(name, 'non-dropping-particle')} {text(name, 'family')}".strip()
        given = text(name, "given")
        if family or given:
            particle, suffix = text(name, "dropping-particle"), text(name, "suffix")
            found.append(Name(family or given, given if family else "", particle, suffix, False))
    return found


def is_shortened(item: Csl, role: str) -> bool:
    """Whether the reference cut this list of names short with "et al."."""
    return role in (item.get("custom") or {}).get("et-al", ())


def date(item: Csl, key: str = "issued") -> list[int]:
    """As much of [year, month, day] as is known; of a range, its start."""
    return [int(part) for part in ((item.get(key) or {}).get("date-parts") or [[]])[0]]


def iso_date(item: Csl, key: str) -> str:
    return "-".join(f"{part:02}" for part in date(item, key))


def years(item: Csl) -> str:
    """The year of publication, a range of years, or the date's literal text."""
    issued = item.get("issued") or {}
    found = dict.fromkeys(str(int(parts[0])) for parts in issued.get("date-parts") or () if parts)
    return "-".join(found) or text(issued, "literal") or text(issued, "raw")
