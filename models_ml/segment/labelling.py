"""The CRF passes over a document's lines: find the lists, trim them, and split them into entries."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from models_ml.pdf.lines import Line
from models_ml.segment.blocks import (
    agree_within_paragraphs,
    look_alikes,
    neighbourhood,
    strays,
    under_bare_headings,
)
from models_ml.segment.crf import load_crf
from models_ml.segment.cues import Cues, cues_of
from models_ml.segment.finding import finding_features
from models_ml.segment.sequence import complete_sequence, unnumbered_ends
from models_ml.segment.splitting import draft_features, final_features, traits_of
from models_ml.segment.stretches import foreign, implausible, pick, stretches_of
from models_ml.segment.style import ListStyle
from models_ml.segment.trimming import trimming_features

_DOUBTFUL = 0.2
_STRAY_LINES = 5  # A citation in a note or a biography is no cause for a warning.


class Labelling(NamedTuple):
    inside: list[float]  # For each line, the probability that it is in a list.
    starts: dict[int, float]  # For each line that is, the probability that it starts an entry.
    marker: str  # The style of the list's markers, if it has any.
    passed_over: list[int]  # Lines that were left out, but may be references.


def find_lines(
    lines: Sequence[Line], cues: list[Cues], models: Path, complete: Callable[[list[Line]], None]
) -> tuple[list[float], list[int]]:
    """The probability that each line is in a list, and the lines left out that may still be references."""
    if not lines:
        return [], []
    rows = finding_features(lines, cues)
    rough = load_crf(models / "find.crfsuite").inside(rows)
    likely = neighbourhood([index for index, chance in enumerate(rough) if chance > 0.3], len(lines), 4)
    texts = [lines[index].text for index in likely]
    complete(pick(lines, likely))
    if changed := [index for index, text in zip(likely, texts, strict=True) if lines[index].text != text]:
        for index in changed:
            cues[index] = cues_of(lines[index].text)
        rows = finding_features(lines, cues)
    near, rows = trimming_features(lines, cues, rows, rough)
    inside = rough.copy()
    for index, chance in zip(near, load_crf(models / "trim.crfsuite").inside(rows), strict=True):
        inside[index] = chance
    agree_within_paragraphs(lines, inside)
    complete_sequence(lines, cues, inside)
    dated = [index for index in near if "year" in cues[index].content]
    passed_over = [index for index in dated if _DOUBTFUL < inside[index] <= 0.5]
    passed_over += under_bare_headings(lines, cues, inside)
    for stretch in foreign(stretches_of(lines, cues, inside, 0.5)):
        if len(stretch.members) > _STRAY_LINES:
            passed_over += stretch.members
        for index in stretch.members:
            inside[index] = 0.0
    for index in implausible(lines, cues, stretches_of(lines, cues, inside, 0.5)):
        inside[index] = 0.0
    return inside, passed_over


def label_lines(lines: Sequence[Line], models: Path, complete: Callable[[list[Line]], None]) -> Labelling:
    """`complete` is given the likely lines, to add what is too slow to read for all."""
    cues = [cues_of(line.text) for line in lines]
    inside, passed_over = find_lines(lines, cues, models, complete)
    members = [index for index, chance in enumerate(inside) if chance > 0.5]
    if not members:
        return Labelling(inside, {}, "", passed_over)
    own = pick(cues, members)
    starts, marker = split_lines(pick(lines, members), own, models)
    chances = dict(zip(members, starts, strict=True))
    for place in unnumbered_ends(own, starts, marker):
        del chances[members[place]]
        inside[members[place]] *= 0.4
        passed_over += [members[place]] * ("year" in own[place].content)
    for index in strays(lines, inside, chances):
        del chances[index]
        inside[index] *= 0.4
        passed_over += [index] * ("year" in cues[index].content)
    passed_over += look_alikes(lines, cues, members)
    return Labelling(inside, chances, marker, passed_over)


def split_lines(lines: Sequence[Line], cues: Sequence[Cues], models: Path) -> tuple[list[float], str]:
    """The probability that each of a list's lines starts an entry, and the style of the list's markers."""
    style = ListStyle(lines, cues)
    traits = traits_of(lines, cues, style)
    rows = draft_features(cues, traits, style)
    draft = load_crf(models / "draft.crfsuite").chances(rows, "B")
    rows = final_features(lines, cues, traits, rows, draft)
    return [1.0, *load_crf(models / "split.crfsuite").chances(rows, "B")[1:]], style.marker
