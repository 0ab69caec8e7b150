"""Signs that a list is incomplete."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from models_ml.documents import Notice
from models_ml.pdf.lines import Line, Printed
from models_ml.segment.labelling import Labelling

_NUMBERS = r"\d{1,4}(?: ?[-–,，、] ?\d{1,4}){0,20}"
_BRACKETED = re.compile(rf"(?:^|(?<=[^A-Za-z\d\])])|(?<=[a-z]{{3}}))[\[［]({_NUMBERS})[\]］]").findall
_PARENTHESISED = re.compile(rf"[a-z]{{3}} \(({_NUMBERS})\)[.,;]").findall
_RAISED = re.compile(rf"[\[(]?({_NUMBERS})[\])）]?").fullmatch
_BEFORE_RAISED = re.compile(r"(?:[a-z]{4}[.,;]?|\D[).,]|[^\x00-\u2fff]) ?$").search


def ranges(numbers: Iterable[int]) -> str:
    """3, 7, 8, 9 becomes `3, 7-9`."""
    runs = (
        [n for _, n in run]
        for _, run in groupby(enumerate(sorted(set(numbers))), lambda pair: pair[1] - pair[0])
    )
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def page_notices(printed: Printed) -> Iterator[Notice]:
    if printed.missing_packages:
        yield Notice("ocr_unavailable", " ".join(printed.missing_packages))
    if printed.unread_pages:
        yield Notice("page_without_text", ranges(page + 1 for page in printed.unread_pages))


def numbering_notices(numbers: Sequence[int]) -> Iterator[Notice]:
    """A number that falls starts another list, as in the next chapter."""
    lists: list[set[int]] = []
    for before, number in pairwise([10**6, *numbers]):
        if number < before and (not lists or number <= min(lists[-1]) + 1 or number in lists[-1]):
            lists.append(set())
        lists[-1].add(number)
    missing = [
        n for listed in lists for n in range(1, min(max(listed), 20 * len(listed) + 200)) if n not in listed
    ]
    if missing:
        yield Notice("numbering_gap", ranges(missing))


def citation_notices(body: Sequence[Line], numbers: Sequence[int]) -> Iterator[Notice]:
    """Numbers cited past the list's end. One far past it is more likely a measurement or an interval."""
    if not numbers:
        return
    text = "\n".join(line.text for line in body)
    raised = [
        found[1]
        for line in body
        for start, end in line.raised
        if (found := _RAISED(line.text[start:end].strip()))
        and _BEFORE_RAISED(line.text[max(0, start - 7) : start])
    ]
    listed = set(numbers)
    styles = [_cited(citations) for citations in (_BRACKETED(text), _PARENTHESISED(text), raised)]
    cited = max(styles, key=lambda style: len(style & listed))
    if len(cited & listed) < 0.3 * len(listed):
        return
    reach, beyond = max(listed), []
    for number in sorted(cited):
        if reach < number <= reach + 5:
            reach = number
            beyond.append(number)
    if beyond:
        yield Notice("cited_not_listed", ranges(beyond))


def left_out_notices(lines: Sequence[Line], labelling: Labelling) -> Iterator[Notice]:
    doubtful = [lines[index].page + 1 for index in labelling.passed_over]
    if doubtful:
        yield Notice("lines_left_out", ranges(doubtful))


def _cited(citations: Iterable[str]) -> set[int]:
    cited: set[int] = set()
    for citation in citations:
        numbers = [int(number) for number in re.findall(r"\d+", citation)]
        if 0 not in numbers and not re.search(r"\d,\d{3}|\b0", citation):
            cited.update(numbers)
    return cited
