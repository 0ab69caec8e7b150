"""The abstract: what follows its label, or else the first long paragraph after the title."""

import re
from collections.abc import Sequence

from models_ml.pdf.lines import Line
from models_ml.segment.hyphens import Hyphens
from models_ml.segment.joining import join_lines

LABEL = re.compile(
    r"[\[［【<＜〈]?(?:(?i:a ?b ?s ?t ?r ?a ?c ?t|summary|zusammenfassung|kurzfassung|resumo|resumen|résumé"
    r"|riassunto)(?![a-z]| [a-z])|概\s?要|要\s?旨|抄\s?録|あらまし|要\s?約)[\]］】>＞〉]?[\s.:：．—–-]*"
)
_INTRODUCTION = re.compile(
    r"(?i)\W*(?:[1１I]\W*)?(?:introduction|einleitung|introdução|はじめに|まえがき|緒\s?言|序\s?論)$"
)
_END = re.compile(
    r"(?i)\W*(?:key\s?-?words?|index terms|ccs concepts|schl(?:üssel|ag)w|palavras|palabras|mots[ -]cl"
    r"|キーワード|citation:|copyright|©)"
)
_VERBS = re.compile(r"\b(?:is|are|was|were|we|has|have|can|may)\b|[るた][。．]").findall
_STOPS = (".", "。", "．")
_MOST_LINES = 60
_SHORTEST = 60  # Characters.


def find_abstract(lines: Sequence[Line], title: Sequence[Line], hyphens: Hyphens) -> str:
    for index, line in enumerate(lines):
        if label := LABEL.match(line.text):
            opening = line.text[label.end() :]
            start = index if opening else index + 1
            texts = _paragraphs(lines[start : start + _MOST_LINES], 3.2)
            text = join_lines([opening, *texts[1:]] if opening else texts, hyphens)
            if len(text) > _SHORTEST:
                return text
    start = lines.index(title[-1]) + 1 if title else len(lines)
    for index in range(start, min(start + 30, len(lines))):
        if _INTRODUCTION.match(lines[index].text):
            break
        texts = _paragraphs(lines[index : index + _MOST_LINES], 1.9)
        text = join_lines(texts, hyphens) if len(texts) > 2 and not lines[index].raised else ""
        if text.endswith(_STOPS) and len(_VERBS(text)) > 2 and "@" not in text and not text[0].islower():
            return text
    return ""


def _paragraphs(lines: Sequence[Line], widest_gap: float) -> list[str]:
    """Short lines in another size are the subheadings of a structured abstract, or whatever ends it."""
    size = next((line.size for line in lines[:3] if len(line.text) > 30), lines[0].size if lines else 0)
    taken: list[Line] = []
    for above, line in zip([*lines[:1], *lines], lines, strict=False):
        parted = line.column != above.column or line.baseline - above.baseline > widest_gap * line.size
        resized = abs(line.size - size) > 0.08 * size and abs(line.size - lines[0].size) > 0.04 * size
        ended = _END.match(line.text) or taken and (LABEL.match(line.text) or _INTRODUCTION.match(line.text))
        if ended or resized or parted and above.text.endswith(_STOPS):
            break
        taken.append(line)
    return [line.text for line in taken]
