"""What identifies the paper in print: its DOI and year."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from models_ml.paper.page import body_size
from models_ml.pdf.lines import Line, Printed

_DOI = re.compile(r"\b10\.\d{4,9} ?/ ?[^\s\"|,]+")
_OF_A_PART = re.compile(
    r"\.[gts]\d{3}$|/(?:fig|table|supp)-\d+$|(?<=\.\d{5})\.\d{3}$|^10\.13039/|\(ISSN\)|n{5}|[xX]{4}"
)
_HOW_TO_CITE = re.compile(r"(?i)(?:how to |to |please )?cite this|how to cite|c[oó]mo citar").match
_OF_ANOTHER = re.compile(
    r"(?i)original article|correction to|refers to|data|archive|erratum|retract|preprint"
)
_YEAR = r"(?<![\d./-])((?:19|20)\d\d)(?![\d/]|[.-]\d)"
_CITED_YEAR = re.compile(
    rf"{_YEAR}\)?[;,.]? ?(?:\w{{3,9}}[;,] ?)?(?:Vol\w*\.? ?)?\d+ ?[(:,]|(?:\d|Vol\w*\.? ?\d+),? \({_YEAR}\)"
    rf"|{_YEAR}\W{{1,4}}Vol|Vol\w*\.? ?\d+.{{0,30}}?{_YEAR}|Volume {_YEAR}"
)
_DATE = rf"\D{{0,20}}(?:\d\d?\D{{1,12}})?{_YEAR}"
_YEARS = (
    (re.compile(rf"(?i)(?:published|available online|publicado|発行){_DATE}"), 2.5),
    (re.compile(rf"(?:©|c⃝|ⓒ|(?i:copyright))\D{{0,30}}{_YEAR}"), 2.0),
    (re.compile(rf"(?i)accepted{_DATE}"), 0.8),
)
_DATE_LINE = re.compile(r"[^()]{0,22}\d{4}(?:\W{0,2}|年.{0,8})|.{0,8}(?:昭和|平成|令和).{2,20}").fullmatch
_ANY_YEAR, _ERA_YEAR = re.compile(_YEAR), re.compile(r"(昭和|平成|令和) ?(\d\d?|元) ?年")
_ERAS = {"昭和": 1925, "平成": 1988, "令和": 2018}


def find_doi(lines: Sequence[Line], printed: Printed, closing: Sequence[Line]) -> tuple[str, float]:
    """The DOI and the chance that it is the paper's own, or that the paper has none."""
    votes: dict[str, float] = defaultdict(float)
    spelling: dict[str, str] = {}
    first = lines[0].page if lines else 0
    sources = [(line.text, 3.0 if line.page == first else 1.0) for line in printed.furniture[:30]]
    sources += [(value, 3) for value in printed.metadata.values() if len(value) < 400]
    for above, (line, below) in zip([None, *lines], pairwise([*lines, None]), strict=False):
        if line and "10." in line.text and line.page <= first + 1:
            runs_on = (
                below
                and re.search(r"10\.(?:\d{4,9}(?:/(?:\S*[./-])?)?)?$", line.text)
                and not re.match(r"[A-Z][a-z]+\b[ :]", below.text)
            )
            other = _OF_ANOTHER.search((above.text if above else "") + line.text.partition("10.")[0])
            sources.append(
                (
                    line.text + (below.text if below and runs_on else ""),
                    (2 if line.page == first else 1) - 2 * bool(other) + 0.5,
                )
            )
    if cite := next((place for place, line in enumerate(closing) if _HOW_TO_CITE(line.text)), None):
        sources += [(line.text, 1) for line in closing[cite - 1 : cite + 6]]
    for text, weight in sources:
        for found in _DOI.findall(text):
            doi = found.replace(" ", "").rstrip(".;")
            doi = doi.rstrip(")]") if doi.count(")") + doi.count("]") > doi.count("(") else doi
            if weight > 0 and not _OF_A_PART.search(doi):
                votes[doi.lower()] += weight
                spelling.setdefault(doi.lower(), doi)
    if not votes:
        return "", 1.0
    best, support = max(votes.items(), key=lambda vote: vote[1])
    against = sum(count for doi, count in votes.items() if not best.startswith(doi))
    return spelling[best], (0.99 if support >= 2 else 0.6) * (1 if support >= 3 * against else 0.7)


def find_year(lines: Sequence[Line], printed: Printed) -> tuple[int | None, float]:
    """The year of the volume if a running head gives it; else that of publication or copyright."""
    votes: Counter[int] = Counter()
    first = [line for line in lines if line.page == lines[0].page]
    heads = [*dict.fromkeys(line.text for line in printed.furniture[:12])]
    heads += [text for text in [printed.metadata.get("subject", "")] if len(text) < 150]
    top = [line.text for line in sorted(first, key=lambda line: line.baseline)[:5]]
    body = body_size(lines) if lines else 0
    small = [line.text for line in first if line.size < 0.95 * body]
    for texts, weight in ((heads, 6), (top, 6), (small, 1)):
        cited = (found for text in texts if (found := _CITED_YEAR.search(text)))
        votes.update({int(found[found.lastindex or 1]): weight for found in cited})
    for pattern, share in _YEARS:
        stated = (found for text in heads + [line.text for line in first] if (found := pattern.search(text)))
        votes.update({int(found[1]): share for found in stated})
    votes.update({int(year): 2 for text in heads for year in _ANY_YEAR.findall(text)})
    # A date on a line of its own, as on a title page.
    for text in filter(_DATE_LINE, (line.text for line in (first if len(first) < 30 else first[:10]))):
        votes.update(dict.fromkeys(map(int, _ANY_YEAR.findall(text)), 2))
        eras = _ERA_YEAR.findall(text)
        votes.update({_ERAS[era] + (1 if year == "元" else int(year)): 2 for era, year in eras})
    if not votes:
        return None, 0.7
    year, support = votes.most_common(1)[0]
    return year, 0.99 if support >= max(2, 0.55 * votes.total()) else 0.8
