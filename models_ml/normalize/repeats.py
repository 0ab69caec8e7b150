"""Marks that stand for the previous reference's authors (a dash, ders., 同) or for its work (ibid.)."""

import re

from models_ml.normalize.draft import Draft, Field

_SAME_WORK = r"(?i:ibid(?:em)?|ebd|ebenda)\b\.?|同(?:上書?|書|前|誌|論文)"
_SAME_PERSON = (
    r"[-‐‑‒–—―−─━－_＿⸺⸻ー](?: ?[-‐‑‒–—―−─━－_＿⸺⸻ー])*+|(?i:derselbe|dieselben?|[ií]dem|eadem)\b\.?"
    r"|(?i:ders|dies|id|ead)(?:\.|$|(?= ?[(:,/]))|同(?:著者?|氏|編著?)?(?![一-鿿ぁ-ん])"
)
REPEAT_MARK = re.compile(f"{_SAME_WORK}|{_SAME_PERSON}")
SAME_WORK = re.compile(_SAME_WORK)
_OPENING = re.compile(rf"\s*+(?:\[\d+\]|\(\d{{1,3}}\)|\d{{1,3}}[.)])?\s*+({_SAME_WORK}|{_SAME_PERSON})")
_AS_EDITOR = re.compile(r"[\s.,]{0,4}[(（]?(?:(?i:eds?|hrsg|hg|orgs?)\b|編)")
_OWN_TO_A_CITATION = frozenset({"id", "page", "note", "year-suffix"})


def repeated_names(draft: Draft, field: Field) -> list[dict[str, str]]:
    """The people whom a mark stands for: this reference's authors once named, else the previous one's."""
    previous = draft.previous
    names = draft.csl.get("author") or previous.get("author") or previous.get("editor")
    if not names:
        draft.doubt("repeated_author", field)
    return [dict(name) for name in names or ()]


def add_repeated_people(draft: Draft) -> None:
    """Reads a mark that opens the reference outside any list of names."""
    match = _OPENING.match(draft.text)
    if not match:
        return
    mark = Field(*match.span(1), "author", match[1])
    first = next((field for field in draft.fields if field.end > mark.start), None)
    role = "editor" if _AS_EDITOR.match(draft.text, mark.end) else "author"
    if first and first.label in ("author", "editor"):
        # Either `add_people` will meet the mark, or it is a bullet, unless it is joined to the names.
        if not re.search(r"[,;/&]|\b(?:and|und|et|y|e)\b", draft.text[mark.end : max(mark.end, first.start)]):
            return
        role = first.label
    elif _is_no_mark(draft, mark, first):
        return
    if names := repeated_names(draft, mark):
        draft.csl[role] = names


def _is_no_mark(draft: Draft, mark: Field, first: Field | None) -> bool:
    """The "Dies" of a title, or a bullet before a reference that names its authors later."""
    starts_a_field = first is not None and first.start <= mark.start and first.end > mark.end + 1
    return (starts_a_field and mark.text[0].isalpha()) or (
        len(mark.text) == 1 and bool(draft.labelled("author"))
    )


def add_repeated_work(draft: Draft) -> None:
    """A bare "ibid., p. 5" cites the previous work again."""
    match = _OPENING.match(draft.text)
    if not match or not SAME_WORK.match(match[1]) or "title" in draft.csl:
        return
    if not draft.previous:
        draft.doubt("repeated_work", Field(*match.span(1), "title", match[1]))
    elif "volume" not in draft.csl and "issued" not in draft.csl:
        for key, value in draft.previous.items():
            if key not in _OWN_TO_A_CITATION:
                draft.csl.setdefault(key, value)
