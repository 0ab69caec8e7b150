"""Sparing the CRFs the pages that cannot hold the list, which are most of a paper."""

import re
from collections.abc import Sequence
from itertools import groupby

from models_ml.pdf.lines import Line
from models_ml.segment.headings import heading_kind

# A number and a word, or a name and an initial, a given name or a year.
_ENTRY_LIKE = re.compile(
    r"[\[(（［]?\d{1,4}[\])）］.． ] ?[^\W\d]|[^\W\d][\w'’-]+(?:, ?[A-Z]| [A-Z]{1,3}[,.]"
    r"| ?[(（]\d{4})|[A-Z]\. ?[A-Z]"
).match
_FEWEST_ENTRIES = 3


def shortlist(lines: Sequence[Line]) -> list[Line]:
    """All but the pages well before the first list's heading on which next to nothing opens like an entry."""
    headed = next((line.page for line in lines if heading_kind(line.text) == "list"), 0)
    kept: list[Line] = []
    for page, group in groupby(lines, lambda line: line.box.page):
        own = list(group)
        if page >= headed - 2 or sum(bool(_ENTRY_LIKE(line.text)) for line in own) >= _FEWEST_ENTRIES:
            kept += own
    return kept
