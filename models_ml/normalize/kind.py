"""The kind of work, as a CSL type."""

import re

from models_ml.normalize.draft import Draft, Field
from models_ml.normalize.genres import kind_named

_PREPRINT_SERVER = re.compile(r"(?i)(?:arxiv|corr|(?:bio|med|chem|psy|soc)a?rxiv|ssrn)\b(?! electronic)")
_OF_BOOKS = ("publisher", "publisher-place", "ISBN", "edition", "collection-title")
_PROCEEDINGS = re.compile(
    r"\bProc(?:eedings|\b)|Conference|Symposium|Workshop|\bAnais\b|予稿集|講演論文集|発表論文集"
)
_IDENTIFYING = (
    "title",
    "container-title",
    "collection-title",
    "DOI",
    "URL",
    "number",
    "archive",
    "ISBN",
    "PMID",
    "genre",
)


def add_kind(draft: Draft) -> None:
    csl = draft.csl
    kind = csl.setdefault("type", _kind(draft))
    # A preprint's number is its arXiv identifier. On an article it would read as the article number.
    if "archive_location" in csl and kind != "article-journal":
        csl.setdefault("number", csl["archive_location"])
    if draft.text.strip() and csl.keys().isdisjoint(_IDENTIFYING):
        draft.doubt("no_work", Field(0, len(draft.text), "title", ""))
    elif kind == "article-journal" and "container-title" not in csl:
        draft.doubt("no_journal", Field(0, len(draft.text), "journal", ""))


def _kind(draft: Draft) -> str:
    csl = draft.csl
    named = kind_named(csl["genre"]) if "genre" in csl else None
    container = csl.get("container-title")
    if (
        container
        and draft.labelled("journal")
        and named in (None, "document", "report", "manuscript", "speech")
    ):
        return "article" if _PREPRINT_SERVER.match(container) else "article-journal"
    if draft.labelled("conference"):
        return "paper-conference"
    if named and not (container and named in ("report", "document")):
        return named
    if container:
        if _PROCEEDINGS.search(container):
            return "paper-conference"
        on_a_site = "URL" in csl and not any(key in csl for key in ("publisher", "editor", "page"))
        return "webpage" if on_a_site else "chapter"
    if "page" in csl and ("volume" in csl or "issue" in csl) and csl.keys().isdisjoint(_OF_BOOKS):
        return "article-journal"
    if "archive" in csl:
        return "article"
    if kind_named(csl.get("collection-title", "")) == "report" or ("ISBN" not in csl and "number" in csl):
        return "report"
    if draft.labelled("institution") and not draft.labelled("publisher"):
        return "report"
    if "version" in csl:
        return "software"
    if not csl.keys().isdisjoint(_OF_BOOKS):
        return "book"
    if "URL" in csl:
        return "webpage"
    return "book" if "editor" in csl or "number-of-pages" in csl else "document"
