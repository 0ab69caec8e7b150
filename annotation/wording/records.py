"""A CSL-JSON item as a librarian reads it."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from models_ml.records import Csl

KINDS = {
    "article-journal": _("Journal article"),
    "paper-conference": _("Conference paper"),
    "book": _("Book"),
    "chapter": _("Chapter"),
    "thesis": _("Thesis"),
    "report": _("Report"),
    "article": _("Preprint or article"),
    "article-newspaper": _("Newspaper article"),
    "manuscript": _("Manuscript"),
    "speech": _("Talk"),
    "webpage": _("Web page"),
    "dataset": _("Data set"),
    "software": _("Software"),
    "patent": _("Patent"),
    "standard": _("Standard"),
    "document": _("Document"),
}
FIELDS = {
    "type": _("Kind of work"),
    "author": _("Author"),
    "editor": _("Editor"),
    "translator": _("Translator"),
    "contributor": _("Contributor"),
    "title": _("Title"),
    "container-title": _("Published in"),
    "event-title": _("Conference"),
    "collection-title": _("Series"),
    "collection-number": _("Number in series"),
    "genre": _("Genre"),
    "edition": _("Edition"),
    "volume": _("Volume"),
    "issue": _("Number"),
    "chapter-number": _("Chapter"),
    "number": _("Document number"),
    "version": _("Version"),
    "page": _("Pages"),
    "number-of-pages": _("Number of pages"),
    "publisher": _("Publisher"),
    "publisher-place": _("Place"),
    "event-place": _("Place of the event"),
    "issued": _("Date"),
    "year-suffix": _("Letter after the year"),
    "original-date": _("Original date"),
    "accessed": _("Accessed"),
    "DOI": _("DOI"),
    "URL": _("URL"),
    "ISBN": "ISBN",
    "ISSN": "ISSN",
    "PMID": "PMID",
    "PMCID": "PMCID",
    "archive": _("Archive"),
    "archive_location": _("Place in archive"),
    "medium": _("Medium"),
    "status": _("Status"),
    "language": _("Language"),
    "note": _("Note"),
    "abstract": _("Abstract"),
}
NOT_SHOWN = {"id", "custom"}


def name_text(name: dict[str, Any]) -> str:
    """The comma shows where the name was split."""
    family = " ".join(filter(None, [name.get("non-dropping-particle"), name.get("family")]))
    given = " ".join(filter(None, [name.get("given"), name.get("dropping-particle")]))
    return str(name.get("literal") or ", ".join(filter(None, [family, given, name.get("suffix")])))


def _date_text(date: dict[str, Any]) -> str:
    ends = ["-".join(f"{part:0>2}" for part in parts) for parts in date.get("date-parts", [])]
    return " / ".join(ends) or str(date.get("literal") or date.get("raw", ""))


def value_texts(key: str, value: Any) -> list[str]:
    if isinstance(value, list):
        return [name_text(item) if isinstance(item, dict) else str(item) for item in value]
    if isinstance(value, dict):
        return [_date_text(value)]
    return [str(KINDS.get(value, value) if key == "type" else value)]


def record_rows(csl: Csl) -> list[tuple[str, list[str]]]:
    """A heading and its values for each field. One with no heading of its own keeps its key."""
    keys = [key for key in FIELDS if key in csl] + [key for key in csl if key not in FIELDS]
    return [(str(FIELDS.get(key, key)), value_texts(key, csl[key])) for key in keys if key not in NOT_SHOWN]
