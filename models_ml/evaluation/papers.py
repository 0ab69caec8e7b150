"""How much of each paper's list is found, whether its faults are visible, and how many records are right."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from models_ml.documents import Extraction, Segmentation, UnreadableError
from models_ml.jsonl import read_jsonl
from models_ml.pipeline import extract
from models_ml.records import DEFAULT_THRESHOLD, Csl

Gold = dict[str, Any]
Outcome = tuple[str, bool]  # A figure's name, and whether one case counts for it.
_NOTHING = Extraction(Segmentation((), (), {}, 0.0, 0), ())


def evaluate_papers(folder: Path, threshold: float = DEFAULT_THRESHOLD) -> dict[str, float]:
    """The folder holds PDFs and their `gold.jsonl`. A share of nothing is left out."""
    outcomes: list[Outcome] = []
    for gold in read_jsonl(folder / "gold.jsonl"):
        try:
            extraction = extract(folder / gold["pdf"])
        except UnreadableError:
            extraction = _NOTHING
        found, references = extraction.found, extraction.references
        places = pair_up(gold["references"], [reference.text for reference in references])
        flagged = [reference.confidence < threshold for reference in references]
        outcomes += judge_list(places, flagged, bool(found.warnings))
        outcomes += _judge_records(gold, extraction, places, flagged)
    return figures_of(outcomes)


def figures_of(outcomes: Iterable[Outcome]) -> dict[str, float]:
    tallies: dict[str, list[bool]] = defaultdict(list)
    for figure, outcome in outcomes:
        tallies[figure].append(outcome)
    tallies["f"] = tallies["precision"] + tallies["recall"]
    papers = len(tallies["papers_right"])
    return {"papers": papers} | {name: fmean(tallies[name]) for name in sorted(tallies) if tallies[name]}


def pair_up(gold: Sequence[str], found: Sequence[str]) -> list[int | None]:
    """For each gold string, which found one it is. They may differ by three letters or 2%."""
    free = dict(enumerate(map(_letters, found)))
    places: list[int | None] = []
    for wanted in map(_letters, gold):
        place = next((place for place, text in free.items() if text == wanted), None)
        if place is None:
            slack = max(3, len(wanted) // 50)
            edits, nearest = min(((_edits(wanted, t, slack), p) for p, t in free.items()), default=(0, None))
            place = nearest if edits <= slack else None
        if place is not None:
            del free[place]
        places.append(place)
    return places


def faults_are_flagged(places: Sequence[int | None], flagged: Sequence[bool]) -> bool:
    """Whether each run of spurious strings, and each place where one is missing, has a flag at it."""
    anchors = [
        (-1, -1),
        *((n, p) for n, p in enumerate(places) if p is not None),
        (len(places), len(flagged)),
    ]
    for (gold_before, before), (gold_after, after) in zip(anchors, anchors[1:], strict=False):
        spurious = [place for place in range(before + 1, after) if place not in places]
        beside = [place for place in (before, after) if 0 <= place < len(flagged)]
        if (spurious or gold_after - gold_before > 1) and not any(flagged[p] for p in spurious or beside):
            return False
    return True


def judge_list(places: Sequence[int | None], flagged: Sequence[bool], warned: bool) -> Iterator[Outcome]:
    """`places` are from `pair_up`, and `flagged` has one item for each reference found."""
    yield from (("recall", place is not None) for place in places)
    yield from (("precision", place in places) for place in range(len(flagged)))
    yield from (("flagged", flag) for flag in flagged)
    right = None not in places and len(places) == len(flagged)
    yield "papers_right", right
    if not right:
        yield "wrong_lists_noticed", warned or faults_are_flagged(places, flagged)
    elif places:  # Of a paper without references, the warning that none were found is true.
        yield "right_lists_warned", warned


def _judge_records(
    gold: Gold, extraction: Extraction, places: Sequence[int | None], flagged: Sequence[bool]
) -> Iterator[Outcome]:
    references = extraction.references
    for text, fields, place in zip(gold["references"], gold.get("fields") or (), places, strict=False):
        right = place is not None and _record_is_right(text, fields, references[place].csl)
        yield "records_right", right
        if place is not None and not flagged[place]:
            yield "unflagged_records_right", right
    for name, variable in (("title", "title"), ("doi", "DOI")):
        if gold.get(name):
            yield f"{name}_right", _letters(gold[name]) == _letters(extraction.found.paper.get(variable))


def _record_is_right(printed: str, fields: Gold, csl: Csl) -> bool:
    """A field is judged only if it is printed as the publisher's XML has it."""
    person = (csl.get("author") or csl.get("editor") or [{}])[0]
    parts = ("dropping-particle", "non-dropping-particle", "family", "literal")
    # The XML gives a whole book's title as its container.
    book = None if fields.get("title") else csl.get("title")
    ours = {
        "author": "".join(person.get(part, "") for part in parts),
        "title": csl.get("title"),
        "container": csl.get("container-title") or book,
        "year": csl.get("issued", {}).get("date-parts", [[None]])[0][0],
        "volume": csl.get("volume"),
        "first_page": re.split("[-–,]", str(csl.get("page", "")))[0],
    }
    theirs = fields | {
        "author": (fields.get("authors") or [""])[0],
        "year": str(fields.get("year") or "")[:4],
    }
    return all(
        _letters(theirs[name]) == _letters(value)
        for name, value in ours.items()
        if theirs.get(name) and _letters(theirs[name]) in _letters(printed)
    )


def _letters(value: object) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", str(value or "")).casefold()))


def _edits(a: str, b: str, most: int) -> int:
    """The edit distance, or `most + 1` as soon as it is sure to be greater than `most`."""
    if abs(len(a) - len(b)) > most:
        return most + 1
    row = list(range(len(b) + 1))
    for count, letter in enumerate(a, 1):
        above, row = row, [count]
        for place, other in enumerate(b):
            row.append(min(above[place] + (letter != other), above[place + 1] + 1, row[place] + 1))
        if min(row) > most:
            return most + 1
    return row[-1]
