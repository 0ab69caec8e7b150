"""The name and the shortcut key of each field label, in the groups that the review page shows."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _


class Label(NamedTuple):
    code: str
    key: str
    name: Promise


GROUPS = (
    (
        _("Who"),
        (
            Label("author", "a", _("Author")),
            Label("editor", "e", _("Editor")),
            Label("translator", "r", _("Translator")),
            Label("author_other", "h", _("Contributor")),
        ),
    ),
    (
        _("What"),
        (
            Label("title", "t", _("Title")),
            Label("journal", "j", _("Journal")),
            Label("booktitle", "b", _("Book title")),
            Label("conference", "c", _("Conference")),
            Label("series", "s", _("Series")),
        ),
    ),
    (
        _("Which part"),
        (
            Label("volume", "v", _("Volume")),
            Label("number", "n", _("Number")),
            Label("page", "p", _("Pages")),
            Label("edition", "g", _("Edition")),
        ),
    ),
    (
        _("Where and when"),
        (
            Label("publisher", "u", _("Publisher")),
            Label("institution", "i", _("Institution")),
            Label("location", "l", _("Place")),
            Label("year", "y", _("Year")),
            Label("month", "m", _("Month")),
            Label("day", "d", _("Day")),
        ),
    ),
    (
        _("Links and notes"),
        (
            Label("doi", "x", _("DOI")),
            Label("url", "w", _("URL")),
            Label("identifier", "f", _("Identifier")),
            Label("other", "o", _("Other")),
        ),
    ),
)
NAMES = {"": _("No field")} | {label.code: label.name for _group, labels in GROUPS for label in labels}
