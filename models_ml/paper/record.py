"""The paper's own record, from its first pages."""

import re
from collections.abc import Sequence
from itertools import takewhile
from math import prod

from models_ml.paper.abstract import find_abstract
from models_ml.paper.byline import find_authors
from models_ml.paper.imprint import find_doi, find_year
from models_ml.paper.journal import find_journal
from models_ml.paper.page import before
from models_ml.paper.title import find_title
from models_ml.pdf.lines import Line, Printed
from models_ml.records import Csl
from models_ml.segment.hyphens import Hyphens

_THESIS = re.compile(
    r"(?i)\b(?:thesis|dissertation|(?:master|bachelor|diplom)arbeit|thèse|tesis?|tese|proefschrift)\b"
    r"|(?:修士|博士|卒業|学位)(?:学位|請求)?論文"
)
_FIRST_PAGES = 4
_CLOSING_LINES = 40
_TITLE_PAGE_LINES = 30


def paper_record(body: Sequence[Line], printed: Printed, hyphens: Hyphens) -> tuple[Csl, float]:
    """A CSL-JSON item, and the confidence that all of it but the abstract is right."""
    lines = list(takewhile(lambda line: line.page < _FIRST_PAGES, body))
    title = find_title(lines, printed, hyphens)
    authors, by_authors = find_authors(lines, title.lines, printed) if title.lines else ([], 0.0)
    doi, by_doi = find_doi(lines, printed, body[-_CLOSING_LINES:])
    year, by_year = find_year(lines, printed)
    above = [line.text for line in before(title.lines, lines)] if title.lines else []
    journal, by_journal = find_journal(above, printed, [title.text, *(a.get("family", "") for a in authors)])
    cover = [line.text for line in lines if line.page == lines[0].page]
    thesis = len(cover) < _TITLE_PAGE_LINES and any(map(_THESIS.search, cover))
    fields = {
        "id": "paper",
        "type": "thesis" if thesis else "article-journal" if journal else "article",
        "title": title.text,
        "author": authors,
        "container-title": not thesis and journal,
        "issued": year and {"date-parts": [[year]]},
        "DOI": doi,
        "abstract": find_abstract(lines, title.lines, hyphens),
    }
    # What has a DOI appeared somewhere, so its journal has been missed.
    chances = (title.confidence, by_authors, by_doi, by_year, 0.85 if doi and not journal else by_journal)
    return {name: value for name, value in fields.items() if value}, prod(chances)
