"""The authors: the run of lines beside the title that reads as a list of names."""

import re
from collections.abc import Sequence
from itertools import takewhile

from models_ml.normalize.names.lists import read_names
from models_ml.paper.abstract import LABEL
from models_ml.paper.page import before, beneath, key_of
from models_ml.paper.people import INSTITUTION, bare, is_japanese, is_name, parts_of, reads_as_names
from models_ml.pdf.lines import Line, Printed
from models_ml.records import Csl

_BODY = re.compile(r"(?i)\W*(?:abstract|summary|(?:1\W*)?(?:introduction|はじめに))")
_MARKED = re.compile(r"[*∗†‡]|[^\W\d]\d").search
_ET_AL = re.compile(r"([^\W\d]{2,})(?:,? [A-Z]{1,3})?,? et al")
_REACH = 14  # Lines from the title to the first author.
_MOST_LINES = 60


def find_authors(lines: Sequence[Line], title: Sequence[Line], printed: Printed) -> tuple[list[Csl], float]:
    below, above = beneath(title, lines)[:_MOST_LINES], before(title, lines)[-8:]
    below = list(takewhile(lambda line: not (LABEL.match(line.text) or _BODY.match(line.text)), below))
    runs = [_run(around[start:]) for around in (below, above) for start in _starts(around)]
    if not runs:
        return [], 0.3
    # A subtitle or a place can read as a name too. A real byline has more to show for itself.
    support = [_support(run, lines, printed) + (run[:1] == below[:1] and len(runs) == 1) for run in runs]
    run = runs[support.index(max(support))]
    parts = _parts(run)
    confidence = (0.5, 0.8, 0.99)[max(0, min(max(support), 2))] * (1 if all(map(is_name, parts)) else 0.8)
    names = dict.fromkeys(part for part in parts if is_name(part) or len(part.split()) == 2)
    if not names:
        return [], 0.3
    # Read together, so that a rare name among others is not taken for an organisation.
    people, clear, probability = read_names("; ".join(names), False)
    return [dict(person) for person in people], min(confidence, max(probability, 0.8) if clear else 0.7)


def _starts(lines: Sequence[Line]) -> list[int]:
    """The first line of names in each type."""
    starts: dict[tuple[str, int], int] = {}
    for index, line in enumerate(lines[:_REACH]):
        if reads_as_names(line):
            starts.setdefault((line.font, round(line.size)), index)
    return list(starts.values())


def _run(lines: Sequence[Line]) -> list[Line]:
    """Later lines count if they are set like the first: each author may have an address beneath."""
    first = lines[0]
    run = [first]
    addressed = False
    for line in lines[1:]:
        if abs(line.size - first.size) > 0.04 * first.size or line.font != first.font:
            if len(line.text) > 70 and line.size > 0.97 * first.size:
                break
        elif bool(is_japanese(line.text)) != bool(is_japanese(first.text)):
            break  # The same people, romanised.
        elif addressed and line.baseline - run[-1].baseline > 0.5 * line.size:
            if reads_as_names(line) and (line.raised or _MARKED(line.text)) and not line.text[0].isdigit():
                run.append(line)
        elif reads_as_names(line) or _runs_on(run[-1], line) and len(bare(line).split()) == 1:
            run.append(line)
        elif len(line.text) > 3:
            addressed = True
    return run


def _runs_on(above: Line, line: Line) -> bool:
    """Whether a name may be cut between the two lines."""
    under = 0.5 * line.size < line.baseline - above.baseline < 2.8 * line.size
    return under and len(parts_of(bare(above))) > 1 and not is_japanese(line.text)


def _parts(run: Sequence[Line]) -> list[str]:
    text = bare(run[0])
    for above, line in zip(run, run[1:], strict=False):
        own = bare(line)
        cut = _runs_on(above, line) and not all(map(is_name, parts_of(text)[-1:] + parts_of(own)[:1]))
        text += ("" if cut and text.endswith("-") else " " if cut else ", ") + own
    return parts_of(text)


def _support(run: Sequence[Line], lines: Sequence[Line], printed: Printed) -> int:
    """Signs that the run is the byline: marks, an address, several names, or its first name elsewhere."""
    names = [part for part in _parts(run) if is_name(part)]
    if not names:
        return -1
    heads = " ".join([printed.metadata.get("author", ""), *(line.text for line in printed.furniture[:20])])
    family = key_of(names[0][:2] if is_japanese(names[0]) else names[0].split()[-1])
    addresses = [*run, *beneath(run, lines)[:3]]
    signs = (
        any(line.raised or _MARKED(line.text) for line in run),
        any(INSTITUTION.search(line.text) or "@" in line.text for line in addresses),
        len(names) > 1,
        family in key_of(heads) or any(family in key_of(line.text) for line in lines if "@" in line.text),
    )
    if (lead := _ET_AL.search(heads)) and (key_of(lead[1]) not in key_of(names[0]) or len(names) < 2):
        return 0
    return sum(signs)
