"""The fields that a reference can have."""

LABELS = (
    "author",
    "editor",
    "translator",
    "author_other",
    "title",
    "booktitle",
    "journal",
    "conference",
    "series",
    "edition",
    "volume",
    "number",
    "page",
    "publisher",
    "institution",
    "location",
    "day",
    "month",
    "year",
    "url",
    "doi",
    "identifier",
    "other",
)
NAME_LABELS = frozenset({"author", "editor", "translator", "author_other"})
