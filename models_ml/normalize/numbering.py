"""Volume, issue, edition, and the number of a report or of a book in its series."""

import re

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
    if numbers := draft.labelled("number"):
        if _is_report(draft) and "volume" not in csl:
            key = "number"
        elif "container-title" in csl or "volume" in csl:
            key = "issue"
        else:
            key = "collection-number" if in_series else "number"
        # "4 (Suppl. 2)" may come as two spans.
        joined = len(numbers) == 2 and numbers[1].start - numbers[0].end <= 10
        if joined:
            whole = trim(clean(re.sub("[()]", " ", draft.text[numbers[0].start : numbers[1].end])))
            numbers = [numbers[0]._replace(text=whole)]
        for field in numbers:
            draft.put(key, _bare(field), field)
    for field in draft.labelled("edition"):
        draft.put("edition", field.text, field)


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
