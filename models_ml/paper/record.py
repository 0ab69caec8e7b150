"""The paper's own record, from its first pages."""

from collections.abc import Sequence

from models_ml.paper.abstract import find_abstract
from models_ml.paper.byline import find_authors
from models_ml.paper.imprint import find_doi, find_journal, find_year
from models_ml.paper.title import find_title
from models_ml.pdf.lines import Line, Printed
from models_ml.records import Csl
from models_ml.segment.hyphens import Hyphens


def paper_record(lines: Sequence[Line], printed: Printed, hyphens: Hyphens) -> tuple[Csl, float]:
    """A CSL-JSON item, and the confidence that its title, authors, year and DOI are right."""
    title = find_title(lines, printed, hyphens)
    title_lines = title.lines if title else []
    authors, authors_confidence = find_authors(lines, title_lines) if title else ([], 0.0)
    doi, doi_confidence = find_doi(lines, printed)
    year, year_confidence = find_year(lines, printed)
    journal = find_journal(lines, printed, title.text if title else "")
    fields = {
        "id": "paper",
        "type": "article-journal" if journal else "article",
        "title": title and title.text,
        "author": authors,
        "container-title": journal,
        "issued": year and {"date-parts": [[year]]},
        "DOI": doi,
        "abstract": find_abstract(lines, title_lines, hyphens),
    }
    confidence = (title.confidence if title else 0) * authors_confidence * doi_confidence * year_confidence
    return {name: value for name, value in fields.items() if value}, confidence
