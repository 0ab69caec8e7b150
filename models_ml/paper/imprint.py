"""Where and when the paper appeared: its DOI, year and journal."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from models_ml.pdf.lines import Line, Printed

JOURNAL = re.compile(
    r"(?i:\b(?:journal|revista|revue|rivista|zeitschrift|transactions|proceedings|annals|bulletin|acta|letters)\b)"
    r"|論文誌|学会誌|紀要|研究報告|雑誌|論文集"
)
_DOI = re.compile(r"\b10\.\d{4,9} ?/ ?[^\s\"|,]+")
_OF_A_PART = re.compile(
    r"\.[gts]\d{3}$|/(?:fig|table|supp)-\d+$|(?<=\.\d{5})\.\d{3}$|^10\.13039/|\(ISSN\)|n{5}|[xX]{4}"
)
_OF_ANOTHER = re.compile(
    r"(?i)original article|correction to|refers to|data|archive|erratum|retract|preprint"
)
_YEAR = r"(?<![\d./-])((?:19|20)\d\d)(?![\d/]|[.-]\d)"
_YEARS = (
    (
        re.compile(
            rf"(?i)(?:published|available online|publicado|発行)\D{{0,20}}(?:\d\d?\D{{1,12}})?{_YEAR}"
        ),
        2.5,
    ),
    (re.compile(rf"(?:©|c⃝|ⓒ|(?i:copyright))\D{{0,30}}{_YEAR}"), 2.0),
    (
        re.compile(
            rf"{_YEAR}\)?[;,.]? ?(?:\w{{3,9}}[;,] ?)?(?:Vol\w*\.? ?)?\d+ ?[(:,]|(?:\d|Vol\w*\.? ?\d+),? \({_YEAR}\)"
        ),
        3.0,
    ),
    (re.compile(rf"(?i)accepted\D{{0,20}}(?:\d\d?\D{{1,12}})?{_YEAR}"), 0.8),
)
_ANY_YEAR, _ERA_YEAR = re.compile(_YEAR), re.compile(r"(昭和|平成|令和) ?(\d\d?|元) ?年")
_ERAS = {"昭和": 1925, "平成": 1988, "令和": 2018}
_AFTER_AUTHORS = re.compile(
    r"^.{0,60}\bet al\.?[,:]? ?/?|^.{0,60} / |^[\w'-]+(?: and [\w'-]+)?(?<=[a-z]{3})\. (?=\w+ (?:[A-Z(]|\d{4}))"
)
_NAME = re.compile(
    r"\W*([^\W\d][^\d|(:;©@/]{2,90}?)[\s,.]*(?:\(?(?:19|20)\d\d\b|\||,? ?(?i:vol|jg|bd)\w*\.? ?\d|\d+ ?[(:,]|第 ?\d+ ?巻)"
)
_NOT_A_JOURNAL = re.compile(
    r"(?i)^(?:received|accepted|published|copyright|page|vol|doi|issn|http|www|article|downloaded|preprint|chapter"
    r"|(?:january|february|march|april|may|june|july|august|september|october|november|december)$)|licen[cs]e"
)


def find_doi(lines: Sequence[Line], printed: Printed) -> tuple[str, float]:
    """The DOI and the chance that it is the paper's own, or that the paper has none."""
    votes: Counter[str] = Counter()
    spelling: dict[str, str] = {}
    first = lines[0].page if lines else 0
    sources = [(line.text, 3 if line.page == first else 1) for line in printed.furniture[:30]]
    sources += [(value, 3) for value in printed.metadata.values()]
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
    for text, weight in sources:
        for found in _DOI.findall(text):
            doi = found.replace(" ", "").rstrip(".;")
            doi = doi.rstrip(")]") if doi.count(")") + doi.count("]") > doi.count("(") else doi
            if weight > 0 and not _OF_A_PART.search(doi):
                votes[doi.lower()] += weight
                spelling.setdefault(doi.lower(), doi)
    if not votes:
        return "", 1.0
    best, support = votes.most_common(1)[0]
    against = sum(count for doi, count in votes.items() if not best.startswith(doi))
    return spelling[best], (0.99 if support >= 2 else 0.6) * (1 if support >= 3 * against else 0.7)


def find_year(lines: Sequence[Line], printed: Printed) -> tuple[int | None, float]:
    votes: Counter[int] = Counter()
    first = [line for line in lines if line.page == lines[0].page]
    heads = list(dict.fromkeys(line.text for line in printed.furniture[:12])) + [
        printed.metadata.get("subject", "")
    ]
    for text in heads + [line.text for line in first]:
        for pattern, weight in _YEARS:
            if found := pattern.search(text):
                votes[int(found[found.lastindex or 1])] += weight
    for text in heads:
        votes.update(dict.fromkeys(map(int, _ANY_YEAR.findall(text)), 2))
    # A date on a line of its own, as on a title page.
    for text in (
        line.text for line in first if len(line.text) < 40 and (len(first) < 30 or line in first[:10])
    ):
        votes.update(dict.fromkeys(map(int, _ANY_YEAR.findall(text)), 1))
        votes.update(
            {_ERAS[era] + (1 if year == "元" else int(year)): 1 for era, year in _ERA_YEAR.findall(text)}
        )
    if not votes:
        return None, 0.7
    year, support = votes.most_common(1)[0]
    return year, 0.99 if support >= 0.6 * votes.total() else 0.8


def find_journal(lines: Sequence[Line], printed: Printed, title: str) -> str:
    """Running heads, and the first page's top lines, name the journal before its volume or year."""
    votes: Counter[str] = Counter()
    edges = [line.text for line in lines[:6] if line.text not in title]
    for text in [
        printed.metadata.get("subject", ""),
        *(line.text for line in printed.furniture[:12]),
        *edges,
    ]:
        text = " ".join(_AFTER_AUTHORS.sub("", text).split())
        found = _NAME.match(text)
        name = (
            found[1] if found else text if JOURNAL.search(text) and len(text) < 80 and "/" not in text else ""
        )
        name = name.strip(" ,.")
        if (
            len(name) > 3
            and not _NOT_A_JOURNAL.search(name)
            and name not in title
            and not name.endswith(" of")
        ):
            votes[name] += 1 + bool(found) + bool(JOURNAL.search(name))
    return votes.most_common(1)[0][0] if votes else ""
