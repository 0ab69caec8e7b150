"""The leader, and the fields that identify a record and code its contents."""

# ruff: noqa: SIM905
import time
from collections.abc import Iterator

from pymarc import Field

from models_ml.formats.marc.fields import field
from models_ml.formats.values import date, text
from models_ml.records import Csl

# Leader/06, and the RDA content type with its code.
_MATERIALS = {
    "dataset": ("m", "computer dataset", "cod"),
    "software": ("m", "computer program", "cop"),
    "motion_picture": ("g", "two-dimensional moving image", "tdi"),
    "map": ("e", "cartographic image", "cri"),
    "graphic": ("k", "still image", "sti"),
    "song": ("j", "performed music", "prm"),
    "manuscript": ("t", "text", "txt"),
}
_TEXT = ("a", "text", "txt")
_LANGUAGES = dict(
    pair.split(":")
    for pair in "ar:ara cs:cze da:dan de:ger el:gre en:eng es:spa fi:fin fr:fre he:heb hu:hun it:ita"
    " ja:jpn ko:kor la:lat nl:dut no:nor pl:pol pt:por ru:rus sv:swe th:tha tr:tur uk:ukr zh:chi".split()
)


def level(item: Csl) -> str:
    """Leader/07: part of a serial (b), part of a monograph (a), or a monograph (m)."""
    if item["type"] in ("article-journal", "article-magazine", "article-newspaper"):
        return "b"
    return "a" if item["type"] in ("chapter", "paper-conference") or text(item, "container-title") else "m"


def leader(item: Csl) -> str:
    """A new record in Unicode, of abbreviated level, with ISBD punctuation."""
    return f"00000n{_MATERIALS.get(item['type'], _TEXT)[0]}{level(item)} a22000003i 4500"


def language(item: Csl) -> str:
    return _LANGUAGES.get(text(item, "language").lower().partition("-")[0], "")


def control_fields(item: Csl, organisation: str) -> Iterator[Field]:
    identifier = text(item, "id")
    if not identifier:
        raise ValueError("the record has no id")
    yield Field("001", data=identifier)
    yield Field("003", data=organisation)
    yield Field("008", data=_fixed_data(item))
    yield from field("035", "  ", ("a", f"({organisation}){identifier}"))
    yield from field("040", "  ", ("a", organisation), ("b", "eng"), ("c", organisation))
    yield from field("041", "  ", ("a", language(item)))
    _, content, code = _MATERIALS.get(item["type"], _TEXT)
    yield from field("336", "  ", ("a", content), ("b", code), ("2", "rdacontent"))
    yield from field("883", "  ", ("a", "bibweb"), ("d", time.strftime("%Y%m%d")), ("q", organisation))


def _fixed_data(item: Csl) -> str:
    year = next(iter(date(item)), 0)
    dates = f"s{year:04}    " if 0 < year <= 9999 else "nuuuuuuuu"
    # A citation does not show the country, nor what positions 18 to 34 code.
    material = {
        "m": "    ||  | |      ",
        "g": "||| |     ||   ||",
        "k": "||| |     ||   ||",
        "e": "|||||| |  || | ||",
        "j": "|||||||||||||| | ",
    }.get(_MATERIALS.get(item["type"], _TEXT)[0], "|||||||||||||| ||")
    return f"{time.strftime('%y%m%d')}{dates}xx {material}{language(item) or 'und'} d"
