"""From labelled lines to references, each with the probability that its boundaries are right."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import prod
from typing import NamedTuple

from models_ml.documents import FoundReference
from models_ml.pdf.lines import Line
from models_ml.segment.hyphens import Hyphens
from models_ml.segment.joining import join_lines
from models_ml.segment.labelling import Labelling
from models_ml.segment.markers import marker_of
from models_ml.segment.stretches import pick

_LINKED_DOI = re.compile(r"doi\.org/(10\.\d{4,9}/\S+)")
_REMNANT = re.compile(r"^(?:\d{0,3}[.,]|-) (?=[A-Z])")  # OCR may lose most of a list's numbers.
_STOPS = (".", "。", "．")
_UNMAPPED = re.compile("[\ufffd\ue000-\uf8ff]").findall


class Entry(NamedTuple):
    number: int | None
    reference: FoundReference


def build_entries(lines: Sequence[Line], labelling: Labelling, hyphens: Hyphens) -> list[Entry]:
    groups: list[list[int]] = []
    for index, chance in labelling.starts.items():
        if chance > 0.5:
            groups.append([])
        groups[-1].append(index)
    entries = []
    stops = sum(lines[group[-1]].text.endswith(_STOPS) for group in groups) > 0.8 * len(groups)
    for group, following in pairwise([*groups, []]):
        texts = [lines[index].text for index in group]
        marker = marker_of(texts[0])
        if marker and marker.style == labelling.marker:
            texts[0] = texts[0][marker.end :]
        else:
            marker = None
            texts[0] = _REMNANT.sub("", texts[0]) if lines[group[0]].legibility < 1 else texts[0]
        links = [link for index in group for link in lines[index].links]
        dois = {found[1].lower(): found[1] for link in links if (found := _LINKED_DOI.search(link))}
        text = join_lines(texts, hyphens, links)
        confidence = _boundaries(group, following, labelling) * prod(
            lines[index].legibility for index in group
        )
        if group[-1] + 1 not in labelling.starts and _breaks_off(pick(lines, group), stops):
            confidence *= 0.7
        if not following and len(groups) > 1 and not marker and group[0] - 1 not in labelling.starts:
            confidence *= 0.8  # A last entry that stands apart may open whatever comes after the list.
        confidence *= 0.5 if _UNMAPPED(text) else 1
        boxes = tuple(lines[index].box for index in group)
        if text:
            reference = FoundReference(text, boxes, confidence, dois.popitem()[1] if len(dois) == 1 else "")
            entries.append(Entry(marker and marker.number, reference))
    return entries


def _breaks_off(lines: Sequence[Line], stops: bool) -> bool:
    """Whether the entry seems cut short. `stops` says that this list's entries end with a full stop."""
    last = lines[-1]
    full = last.right > max(line.right for line in lines) - 2 * last.size
    worded = last.text.rpartition(" ")[2].isalpha()
    return last.text.endswith((",", "-", "，", "、")) or stops and full and worded


def _boundaries(group: list[int], following: list[int], labelling: Labelling) -> float:
    """It starts here, does not break, ends where the next starts, and no line beside it belongs to it."""
    inside, starts = labelling.inside, labelling.starts
    splits = prod(starts[index] for index in group[:1] + following[:1]) * prod(
        1 - starts[index] for index in group[1:]
    )
    beside = {index + step for index in group for step in (-1, 1)}
    left_out = max(
        (inside[index] for index in beside if 0 <= index < len(inside) and index not in starts), default=0
    )
    return splits * min(inside[index] for index in group) * (1 - left_out)
