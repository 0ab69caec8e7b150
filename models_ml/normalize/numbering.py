"""Volume, issue, edition, and the number of a report or of a book in its series."""

import re
from collections.abc import Sequence

from models_ml.normalize.characters import DASHES, clean, narrow
from models_ml.normalize.draft import Draft, Field
from models_ml.normalize.edges import trim
from models_ml.normalize.genres import kind_named
from models_ml.normalize.identifiers import add_known_identifiers
from models_ml.normalize.numerals import arabic

_CUES = re.compile(
    r"^(?:(?:vol(?:ume|s)?|bd|band|jg|jahrgang|tome|nos?|nr|num(?:ber|éro|ero)?|núm|issue|iss|heft)(?![a-z])[.°]?"
    r"|[vnth]\.|n°|#|第|通[巻号]) ?|\.? ?(?:jg|jahrgang|bd|[巻卷号號期輯集])$",
    re.IGNORECASE,
)
_DASH = re.compile(f" ?[{DASHES}]++ ?")
_SUPPLEMENT_BEFORE = re.compile(r"[Ss]upp?l\w*\.? ?$")
_EDITION_AFTER = re.compile(r"\.? ?(?:ed(?:n|ition)?|Aufl)\b")
_WITH_ISSUE = re.compile(r"(\w{1,8}) ?(?:\(([^()]{1,20})\)?|[巻卷] ?第?(\d{1,5}))")


def add_numbering(draft: Draft) -> None:
    csl = draft.csl
    in_series = "collection-title" in csl and "container-title" not in csl
    for field in draft.labelled("volume"):
        if "/" in field.text and add_known_identifiers(draft, field):
            continue
        text = _bare(field)
        if both := _WITH_ISSUE.fullmatch(text):
            text = both[1]
            draft.put("issue", both[2] or both[3], field)
        numbered_series = in_series and not draft.labelled("number") and _is_report(draft)
        draft.put("number" if numbered_series else "volume", text, field)
    for field in _numbers(draft):
        if _EDITION_AFTER.match(draft.after(field)):
            key = "edition"
        elif _is_report(draft) and "volume" not in csl:
            key = "number"
        elif "container-title" in csl or "volume" in csl:
            key = "issue"
        else:
            key = "collection-number" if in_series else "number"
        draft.put(key, _bare(field), field)
    if draft.labelled("journal") and "volume" not in csl:
        _add_year_as_volume(draft)
    for field in draft.labelled("edition"):
        draft.put("edition", field.text, field)


def _numbers(draft: Draft) -> Sequence[Field]:
    """The `number` fields, with "4 (Suppl. 2)" made one, whichever of its words were labelled."""
    numbers = draft.labelled("number")
    if not numbers:
        return numbers
    start, end = numbers[0].start, numbers[-1].end
    if supplement := _SUPPLEMENT_BEFORE.search(draft.gap_before(numbers[0])):
        start -= len(supplement[0])
    if len(numbers) > 2 or (len(numbers) == 2 and numbers[1].start - numbers[0].end > 10):
        return numbers
    if len(numbers) == 1 and not supplement:
        return numbers
    return [Field(start, end, "number", trim(clean(re.sub("[()]", " ", draft.text[start:end]))))]


def _add_year_as_volume(draft: Draft) -> None:
    """Some journals number their volumes by year, as in "2014;2014:9068"."""
    years = draft.labelled("year")
    if len(years) == 2 and years[0].text == years[1].text:
        adjacent = years[1].start - years[0].end <= 2
        if adjacent or draft.after(years[1], 1) == ":":
            draft.csl["volume"] = years[1].text


def _is_report(draft: Draft) -> bool:
    csl = draft.csl
    if kind_named(csl.get("genre") or csl.get("collection-title") or "") in ("report", "patent"):
        return not draft.labelled("journal") or "container-title" not in csl
    return False


def _bare(field: Field) -> str:
    text = field.text
    if text.isascii() and text.isdigit():
        return text
    return _DASH.sub("-", _CUES.sub("", arabic(narrow(text)))).strip() or text
