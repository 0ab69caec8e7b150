"""The journal, book, proceedings or series that holds the work."""

import re

from models_ml.normalize.draft import Draft, Field
from models_ml.normalize.genres import kind_named, part_number
from models_ml.normalize.hyphens import mend_hyphens
from models_ml.normalize.identifiers import add_known_identifiers
from models_ml.normalize.repeats import SAME_WORK
from models_ml.normalize.titles import joined

_IN = re.compile(r"^(?:[Ii]n|IN|En|Em|Dans) ?: ?|^in |^In (?=Proc)")
_IN_BEFORE = re.compile(r"(?i)\b(?:in|en|em|dans)\W{1,3}$")
_PAPER_SERIES = re.compile(r"(?i)(?:working|discussion) papers?\b|\btech(?:nical|\.) rep(?:ort)?\b")
# A year or a place may cut a conference's name in pieces.
_WIDEST_CUT = 45


def add_containers(draft: Draft) -> None:
    for field in joined(draft, draft.labelled("journal")):
        if SAME_WORK.fullmatch(field.text):
            draft.put("container-title", draft.previous.get("container-title"), field)
            if "container-title" not in draft.csl:
                draft.doubt("repeated_work", field)
        elif field.text[:5].lower() == "arxiv" and add_known_identifiers(draft, field):
            continue
        elif len(field.text) > 9 and _PAPER_SERIES.search(field.text) and not draft.labelled("volume"):
            _add_series(draft, field)
        else:
            _add_container(draft, field)
    for field in joined(draft, draft.labelled("booktitle")):
        whole_book = not (
            draft.labelled("title") or "container-title" in draft.csl or _has_part(draft, field)
        )
        if whole_book:
            draft.put("title", _name(draft, field), field)
        else:
            _add_container(draft, field)
    for field in joined(draft, draft.labelled("conference"), _WIDEST_CUT):
        draft.put(
            "event-title" if "container-title" in draft.csl else "container-title", _name(draft, field), field
        )
    for field in joined(draft, draft.labelled("series")):
        _add_series(draft, field)


def _add_container(draft: Draft, field: Field) -> None:
    # A data set or program has a repository, which CSL calls its publisher.
    deposited = "genre" in draft.csl and kind_named(draft.csl["genre"]) in ("dataset", "software")
    if deposited and not (draft.labelled("publisher") or draft.labelled("volume")):
        draft.put("publisher", field.text, field)
    else:
        draft.put("container-title", _name(draft, field), field)


def _add_series(draft: Draft, field: Field) -> None:
    report = kind_named(field.text) == "report"
    name, number = part_number(field.text) if report else (field.text, "")
    draft.put("collection-title", mend_hyphens(name), field)
    draft.put("number", number, field)


def _has_part(draft: Draft, field: Field) -> bool:
    """Whether a reference without a title cites a part of the book."""
    return bool(
        draft.labelled("author") and (draft.labelled("editor") or _IN_BEFORE.search(draft.before(field)))
    )


def _name(draft: Draft, field: Field) -> str:
    name = mend_hyphens(_IN.sub("", field.text))
    # A full stop before a comma ends an abbreviation.
    return f"{name}." if draft.after(field, 2) == ".," and name[-1:].isalpha() else name
