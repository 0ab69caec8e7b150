"""A record's values as text that a person can type over, and back again."""

import re
import unicodedata
from datetime import date
from typing import Any
from urllib.parse import unquote

from django import forms
from django.utils.translation import gettext as _

from annotation.forms.names import read_names
from annotation.selectors.twins import ROLES
from annotation.wording.records import FIELDS, KINDS, value_texts
from models_ml.records import Csl

DATES = ("issued", "original-date", "accessed")
DOI = re.compile(r"(?:(https?://(?:dx\.)?doi\.org/)|doi:\s*)?(10\.\d{4,9}/\S+)", re.IGNORECASE)
DATE = re.compile(r"(\d{4})(?:[-/.年](?:(\d\d?)(?:[-/.月](?:(\d\d?)日?)?)?)?)?")


def as_text(key: str, value: Any) -> str:
    if not value or key == "type":
        return value or ""
    return "\n".join(value_texts(key, value))


def as_typed(overrides: Csl) -> dict[str, str]:
    return {key: as_text(key, value) for key, value in overrides.items()}


def read_typed(typed: dict[str, str], from_labels: Csl, earlier: Csl) -> Csl:
    """The overrides. An empty one removes its field, and one that says what the labels say is none."""
    overrides = {}
    for key, text in typed.items():
        if key not in FIELDS:
            raise forms.ValidationError(f"{key} is no field of a record")
        text = "\n".join(text.strip().splitlines())
        if text == as_text(key, from_labels.get(key)):
            continue
        if key in ROLES:
            overrides[key] = read_names(text, [*from_labels.get(key, []), *earlier.get(key, [])])
        else:
            overrides[key] = _read(key, " ".join(text.splitlines()))
    return overrides


def _read(key: str, text: str) -> Any:
    if key == "type" and text not in KINDS:
        raise forms.ValidationError(f"{text} is no kind of work")
    if key in DATES and text:
        return _read_date(text)
    return read_doi(text) if key == "DOI" else text


def read_doi(text: str) -> str:
    if not (typed := unicodedata.normalize("NFKC", text)):
        return ""
    if not (match := DOI.fullmatch(typed)):
        raise forms.ValidationError(_("A DOI looks like 10.1234/abc."))
    return unquote(match[2]) if match[1] else match[2]


def _read_date(text: str) -> dict[str, Any]:
    """Words such as "in press" are kept as they are. Digits must make a date, or two with a slash between."""
    if not re.search(r"\d", text):
        return {"literal": text}
    ends = re.split(r"\s*[/–~-]\s*(?=\d{4})", unicodedata.normalize("NFKC", text), maxsplit=1)
    try:
        return {"date-parts": [_date_parts(end) for end in ends]}
    except ValueError:
        raise forms.ValidationError(_("A date looks like 2019, 2019-03 or 2019-03-31.")) from None


def _date_parts(text: str) -> list[int]:
    if not (match := DATE.fullmatch(text)):
        raise ValueError(text)
    parts = [int(part) for part in match.groups() if part]
    date(*[*parts, 1, 1][:3])
    return parts
