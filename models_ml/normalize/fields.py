"""Cuts the text into cleaned fields, and sets aside a second citation appended to the first."""

import re
from collections.abc import Iterable

from models_ml.labels import NAME_LABELS
from models_ml.normalize.characters import clean
from models_ml.normalize.draft import Draft, Field
from models_ml.normalize.edges import trim
from models_ml.records import Csl
from models_ml.spans import Span

# These have their own rules for the punctuation at their ends.
_UNTRIMMED = NAME_LABELS | {"url", "doi"}
_LOCATORS = frozenset({"volume", "page", "year"})
_SUPPLEMENT = re.compile(r"(?i)supp?l(?:[eé]ment)?[._ ]{0,2}\w{0,3}")
_APPENDED = re.compile(
    r"\b(?:errat(?:um|a)|corrigend|addend|ibid|correction\b|retract(?:ed|ion) in|comment in|discussion \d"
    r"|reprinted\b|repr\b|(?:english|engl\.) transl|(?:wieder )?abgedruckt|再録|再掲)",
    re.IGNORECASE,
)
_OWN_IDENTIFIER = re.compile("PMID|PMC|arXiv|[a-z]/[0-9]{7}", re.IGNORECASE)


def start_draft(text: str, spans: Iterable[Span], previous: Csl | None) -> Draft:
    fields = []
    for start, end, label in sorted(spans):
        value = clean(text[start:end])
        if value := value if label in _UNTRIMMED else trim(value):
            if label == "other" and _SUPPLEMENT.fullmatch(value):
                label = "number"
            fields.append(Field(start, end, label, value))
    appended = _appended(text, fields)
    if appended is None:
        return Draft(text, fields, previous)
    start, announced = appended
    # PubMed and arXiv print the first work's identifiers after its erratum.
    kept = [
        f for f in fields if f.start < start or (f.label == "identifier" and _OWN_IDENTIFIER.search(f.text))
    ]
    draft = Draft(text, kept, previous)
    tail = Field(start, len(text), "other", trim(clean(text[start:])))
    draft.note(tail)
    if not announced:
        draft.doubt("two_works", tail)
    return draft


def _appended(text: str, fields: list[Field]) -> tuple[int, bool] | None:
    """Where a second citation starts, and whether a word such as "erratum" announces it."""
    seen: set[str] = set()
    last_end = searched = 0
    for index, field in enumerate(fields):
        if len(seen) >= 2 and field.label not in ("title", "doi", "url"):
            named = field.label in ("journal", "other")
            until = field.end if named else field.start
            if until - searched > 3 and (cue := _APPENDED.search(text, searched, until)):
                return (field.start if cue.start() >= field.start else cue.start()), True
            if len(seen) == 3 and field.label in ("journal", "volume", "author"):
                rest = {later.label for later in fields[index : index + 6]}
                if {"volume", "page"} <= rest:
                    return last_end, False
        if field.label in _LOCATORS:
            seen.add(field.label)
        last_end = searched = field.end
    return None
