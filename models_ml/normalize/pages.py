"""Page ranges, article numbers and page counts."""

import re

from models_ml.normalize.characters import DASHES, narrow
from models_ml.normalize.draft import Draft, Field
from models_ml.normalize.numerals import arabic

_CUES = re.compile(
    r"\b(?:[Pp]p?\.|pp|[Pp]ages?\b|p[áa]gs?\.|S\.|Seiten?\b|[сС]\.) ?|^[pS] (?=\d)| (?:pp?|S)$|[頁页]|ページ"
)
# PDFs also give a dash as "?" or "e".
_DASH = re.compile(rf" ?[~〜ー{DASHES}]++ ?|(?<=\d) ?(?:\?|to|bis|à) ?(?=\d)|(?<=\d)e(?=\d)")
_RANGE = re.compile(r"([A-Za-z]{0,4})(\d{1,9})([A-Za-z]?)-([A-Za-z]{0,4})(\d{1,9})([A-Za-z]?)")
_COUNT_AFTER = re.compile(r"\s?(?:pp?|pages|págs|S|Seiten|f|s)\b")
_ARTICLE_COUNT_AFTER = re.compile(r"\s?(?:pp?|pages)\b(?!\.? ?\d{1,3}\b)")
_CUE_BEFORE = re.compile(r"(?:\b(?:pp?|S)\.?|:)\s?$")


def add_pages(draft: Draft) -> None:
    ranges: list[str] = []
    end = 0
    for field in draft.labelled("page"):
        text = _DASH.sub("-", _CUES.sub("", arabic(narrow(field.text)))).strip() or field.text
        if _is_count(draft, field, text):
            draft.put("number-of-pages", text, field)
        elif ranges and field.start - end > 6:
            draft.note(field)
        elif len(ranges) == 1 and _DASH.fullmatch(draft.text[end : field.start]):
            ranges[0] = _expand(draft, field, f"{ranges[0]}-{text}")
            end = field.end
        else:
            ranges += [
                _expand(draft, field, part.strip()) for part in re.split("[,、]", text) if part.strip()
            ]
            end = field.end
    if ranges:
        draft.csl["page"] = ", ".join(ranges)


def _is_count(draft: Draft, field: Field, text: str) -> bool:
    if "-" in text or _CUE_BEFORE.search(draft.before(field, 5)):
        return False
    # After a journal, 123S is a page of a supplement.
    after = _ARTICLE_COUNT_AFTER if draft.labelled("journal") else _COUNT_AFTER
    return bool(after.match(draft.after(field))) or field.text.endswith(("p", "pages", " S"))


def _expand(draft: Draft, field: Field, text: str) -> str:
    """1198-204 becomes 1198-1204, and R12-9 becomes R12-R19."""
    match = _RANGE.fullmatch(text)
    if not match:
        return text
    prefix, first, suffix, last_prefix, last, last_suffix = match.groups()
    if last_prefix not in ("", prefix):
        return text
    last = first[: max(0, len(first) - len(last))] + last
    # Article numbers such as e01365-16 and 041101-3 only look like ranges.
    if not last_prefix and (
        (first[0] == "0" and len(first) > 3) or (len(first) > 4 and int(last) < int(first))
    ):
        return text
    if int(last) < int(first):
        draft.doubt("pages", field)
        return text
    return f"{prefix}{first}{suffix}-{prefix}{last}{last_suffix}"
