"""The abstract: what follows its label, or else the first long paragraph after the title."""

import re
from collections.abc import Sequence

from models_ml.pdf.lines import Line
from models_ml.segment.hyphens import Hyphens
from models_ml.segment.joining import join_lines

_LABEL = re.compile(
    r"[\[［【<＜〈]?(?:(?i:a ?b ?s ?t ?r ?a ?c ?t|summary|zusammenfassung|kurzfassung|resumo|resumen|résumé|riassunto)"
    r"(?![a-z]| [a-z])|概\s?要|要\s?旨|抄\s?録|あらまし|要\s?約)[\]］】>＞〉]?[\s.:：．—–-]*"
)
_END = re.compile(
    r"(?i)\W*(?:key\s?-?words?|index terms|ccs concepts|schl(?:üssel|ag)w|palavras|palabras|mots[ -]cl|キーワード|citation:"
    r"|(?:[1１I]\W*)?(?:introduction|einleitung|introdução|はじめに|まえがき|緒\s?言|序\s?論)$|copyright|©)"
)
_MOST_LINES = 60


def find_abstract(lines: Sequence[Line], title: Sequence[Line], hyphens: Hyphens) -> str:
    for index, line in enumerate(lines):
        if label := _LABEL.match(line.text):
            opening = line.text[label.end() :]
            start = index if opening else index + 1
            texts = _paragraphs(lines[start : start + _MOST_LINES], 3.2)
            return join_lines([opening, *texts[1:]] if opening else texts, hyphens)
    start = lines.index(title[-1]) + 1 if title else len(lines)
    for index in range(start, min(start + 30, len(lines))):
        if _END.match(lines[index].text):
            break
        texts = _paragraphs(lines[index : index + _MOST_LINES], 1.9)
        text = join_lines(texts, hyphens) if len(texts) > 2 and not lines[index].raised else ""
        if (
            text.endswith((".", "。", "．"))
            and len(re.findall(r"\b(?:is|are|was|were|we|has|have)\b|[るた][。．]", text)) > 2
            and "@" not in text
        ):
            return text
    return ""


def _paragraphs(lines: Sequence[Line], widest_gap: float) -> list[str]:
    texts: list[str] = []
    for above, line in zip([*lines[:1], *lines], lines, strict=False):
        parted = line.column != above.column or line.baseline - above.baseline > widest_gap * line.size
        closed = above.text.endswith((".", "。", "．"))
        if (
            _END.match(line.text)
            or abs(line.size - lines[0].size) > 0.08 * line.size
            or parted
            and closed
            or texts
            and _LABEL.match(line.text)
        ):
            break
        texts.append(line.text)
    return texts
