"""The CRF passes over a document's lines: find the lists, trim them, and split them into entries."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from models_ml.pdf.lines import Line
from models_ml.segment.crf import load_crf
from models_ml.segment.cues import Cues
from models_ml.segment.finding import finding_features
from models_ml.segment.splitting import draft_features, final_features, traits_of
from models_ml.segment.stretches import pick
from models_ml.segment.style import ListStyle
from models_ml.segment.trimming import trimming_features


class Labelling(NamedTuple):
    inside: list[float]  # For each line, the probability that it is in a list.
    starts: dict[int, float]  # For each line that is, the probability that it starts an entry.
    marker: str  # The style of the list's markers, if it has any.
    passed_over: list[int]  # Lines that were left out, but may be references.


def label_lines(lines: Sequence[Line], cues: Sequence[Cues], models: Path) -> Labelling:
    if not lines:
        return Labelling([], {}, "", [])
    rows = finding_features(lines, cues)
    rough = load_crf(models / "find.crfsuite").inside(rows)
    near, rows = trimming_features(lines, cues, rows, rough)
    inside = rough.copy()
    for index, chance in zip(near, load_crf(models / "trim.crfsuite").inside(rows), strict=True):
        inside[index] = chance
    members = [index for index, chance in enumerate(inside) if chance > 0.5]
    doubtful = [
        index for index in near if inside[index] <= 0.5 and (inside[index] > 0.15 or rough[index] > 0.9)
    ]
    passed_over = [index for index in doubtful if "year" in cues[index].content]
    if not members:
        return Labelling(inside, {}, "", passed_over)
    starts, marker = split_lines(pick(lines, members), pick(cues, members), models)
    return Labelling(inside, dict(zip(members, starts, strict=True)), marker, passed_over)


def split_lines(lines: Sequence[Line], cues: Sequence[Cues], models: Path) -> tuple[list[float], str]:
    """The probability that each of a list's lines starts an entry, and the style of the list's markers."""
    style = ListStyle(lines, cues)
    traits = traits_of(lines, cues, style)
    rows = draft_features(cues, traits, style)
    draft = load_crf(models / "draft.crfsuite").chances(rows, "B")
    rows = final_features(lines, cues, traits, rows, draft)
    return [1.0, *load_crf(models / "split.crfsuite").chances(rows, "B")[1:]], style.marker
