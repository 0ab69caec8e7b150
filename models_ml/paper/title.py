"""The title: the most prominent run of lines on the first pages that is not a journal's name or a label."""

import re
from collections.abc import Sequence
from itertools import takewhile
from math import exp, log
from typing import NamedTuple

from models_ml.paper.journal import JOURNAL, named_in_heads
from models_ml.paper.page import before, beneath, body_size, key_of
from models_ml.paper.people import is_japanese, reads_as_names
from models_ml.pdf.lines import Line, Printed, is_cjk
from models_ml.segment.headings import heading_kind
from models_ml.segment.hyphens import Hyphens
from models_ml.segment.joining import join_lines

_LABEL = re.compile(
    r"(?i)\W*(?:(?:original|research|review|short|brief|case|full|regular|technical|working|discussion"
    r"|special|articles?|papers?|reports?|communications?|letters?|open|access|study|protocol|editorial"
    r"|correction|issue|clinical|retraction|erratum|note|perspective|commentary|mini|length|contents|table"
    r"|of|artigo|artículo|inhalt|inhaltsverzeichnis|masters?|doctoral|thesis|dissertation|contribution"
    r"|investigation|systematic|accepted|manuscript|author|key ?words|schlagwörter|in|press|chapter \d+"
    r"|rapid|methods?|methodology|data|descriptor|resource|opinion|hypothesis|meta|analysis|series|essay"
    r"|feature|invited|trial|debate|viewpoint|reviews|and|primary|artigos|originais|originalarbeit"
    r"|論文|原著|研究|ノート|報告|修士|博士|卒業|学位|特集|解説|目次|(?:令和|平成)?\d+ ?年度)\W*){1,4}"
)
_NOT_A_TITLE = re.compile(
    r"(?i)https?:|www\.|@|©|\bissn\b|\bdoi\b|\bvol\. ?\d|^(?:the |\w+ )?(?:universi|department"
    r"|faculty|institut)"
    r"|^\d\.? |^(?:key ?words|キーワード)|(?:大学|大学院|研究科|学部|専攻)$"
)
_SUBTITLE = re.compile(r"[-–—―－～〜~]")
_FOOTNOTE_MARK = re.compile(r"[\s*∗†‡⋆☆★✩]+$")
_MOST_LINES = 8
_FINALISTS = 5


class Title(NamedTuple):
    text: str
    lines: list[Line]
    confidence: float


def find_title(lines: Sequence[Line], printed: Printed, hyphens: Hyphens) -> Title:
    body = body_size(lines) if lines else 0
    # Only on the first page may a title be as plain as the text.
    prominent = [line for line in lines if line.bold or line.size > 1.05 * body or line.page == lines[0].page]
    stated = key_of(printed.metadata.get("title", ""))
    blocks = [
        part for block in _blocks(prominent) if len(block) <= _MOST_LINES for part in _parts(block, stated)
    ]
    heads = {key_of(line.text) for line in printed.furniture[:40]}
    journals = named_in_heads(printed)
    scores = [_score(b, body, stated, heads, lines[0].page) - 7 * (_key(b) in journals) for b in blocks]
    if not blocks or max(scores) < -3:
        return Title("", [], 0.0)
    japanese = sum(bool(is_cjk(line.text)) for line in lines) > len(lines) / 3
    for place in sorted(range(len(blocks)), key=lambda place: -scores[place])[:_FINALISTS]:
        translated = japanese and not is_japanese(blocks[place][-1].text)
        scores[place] += _by_neighbours(blocks[place], lines) - 4 * translated
    best = blocks[scores.index(max(scores))]
    key = _key(best)
    # A title page may repeat the cover's title, which is no rival to it. The last term stands for "none".
    rivals = sum(exp(score) for block, score in zip(blocks, scores, strict=True) if _key(block) != key) + 1
    confidence = exp(max(scores)) / (exp(max(scores)) + rivals)
    text = _text(best, hyphens)
    below = beneath(best, lines)[:1]
    after = next((block for block in blocks if block[:1] == below), None)
    if after and after[0].baseline - best[-1].baseline < 3 * best[0].size and not reads_as_names(after[0]):
        subtitle = _text(after, hyphens)
        if stated == key + _key(after) or text.endswith((":", "：")) or _SUBTITLE.match(subtitle):
            joint = " " if text.endswith((":", "：", "?", ".")) or _SUBTITLE.match(subtitle) else ": "
            text, best = text + joint + subtitle, best + after
        elif stated != key and after[0].size > max(1.1 * body, 0.6 * best[0].size):
            confidence *= 1 if _changes_script(text, subtitle) else 0.85  # It may be a subtitle.
    for line in best:
        confidence *= line.legibility * (0.5 if "\ufffd" in line.text else 1)
    return Title(text, best, confidence)


def _blocks(lines: Sequence[Line]) -> list[list[Line]]:
    """Runs of lines in one type that stand under one another, whatever stands beside them."""
    blocks: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: (line.page, line.turns, line.baseline)):
        block = next((block for block in blocks[:-8:-1] if _continues(block[-1], line)), None)
        if block:
            block.append(line)
        else:
            blocks.append([line])
    return blocks


def _parts(block: list[Line], stated: str) -> list[list[Line]]:
    """A label may be set like the title beneath it, and so may the authors beneath that."""
    if len(block) > 1 and len(stated) > 20 and _key(block[1:]) == stated:
        return [block[:1], block[1:]]
    for place, line in enumerate(block[1:], 1):
        if (line.raised or "*" in line.text) and line.text.count(",") > 1 and reads_as_names(line):
            return [block[:place], block[place:]]
    return [block]


def _continues(last: Line, line: Line) -> bool:
    if abs(line.size - last.size) > 0.05 * line.size or (line.page, line.turns) != (last.page, last.turns):
        return False
    widest = 2.9 if line.bold and last.bold and len(last.text) > 55 else 2.3  # A manuscript's double spacing.
    return (
        0.5 * line.size < line.baseline - last.baseline < widest * line.size
        and line.left < last.right
        and last.left < line.right
        and (line.bold == last.bold or line.size > 13 or len(last.text) > 40 and not reads_as_names(line))
        and not _LABEL.fullmatch(last.text)
        and not _changes_script(last.text, line.text)
    )


def _by_neighbours(block: Sequence[Line], lines: Sequence[Line]) -> float:
    """A title has its authors beneath, perhaps after a subtitle or a translation, which are no titles."""
    last = block[-1]
    below = [line for line in beneath(block, lines)[:12] if line.baseline - last.baseline < 11 * last.size]
    smaller = takewhile(lambda line: line.size < last.size + 0.5, below)
    bylined = any(map(reads_as_names, smaller))
    second = any(
        0.95 < line.size / last.size < 1.5 and not (_LABEL.fullmatch(line.text) or JOURNAL.search(line.text))
        for line in before(block[:1], lines)[-2:]
        if len(line.text) > 12 and block[0].baseline - line.baseline < 2.6 * line.size
    )
    return 2.5 * bylined - 1.5 * second - 3 * all(map(reads_as_names, block)) * (not bylined)


def _changes_script(above: str, text: str) -> bool:
    return len(text) > 15 and text.isascii() and any(map(is_cjk, above))


def _key(block: Sequence[Line]) -> str:
    return key_of("".join(line.text for line in block))


def _text(block: Sequence[Line], hyphens: Hyphens) -> str:
    texts = [line.text for line in block]
    texts[0] = texts[0].removeprefix("OPEN ") if not texts[0].isupper() else texts[0]
    if block[-1].raised and block[-1].raised[-1][1] >= len(texts[-1]) and texts[-1][-1] not in "+-−®™":
        texts[-1] = texts[-1][: block[-1].raised[-1][0]]
    return _FOOTNOTE_MARK.sub("", join_lines(texts, hyphens))


def _score(block: Sequence[Line], body: float, stated: str, heads: set[str], first_page: int) -> float:
    """Log-odds against there being no title."""
    text, key, first = " ".join(line.text for line in block), _key(block), block[0]
    length = len(key.encode())  # A Japanese character counts for three.
    score = 9 * min(log(first.size / body), 0.85) + 1.5 * first.bold - 2.5 * (first.page - first_page)
    score += -9 if length < 5 else -4.5 if length < 12 else -2 if length < 22 else 0.5 if length < 300 else -4
    score -= 2 * (first.turns == 0 and first.box.y0 > 450) + 2 * text[0].islower() + 2 * (text.count(",") > 3)
    score -= 4 * bool(_SUBTITLE.match(text)) + 8 * (key[::2] == key[1::2]) + 2 * text.endswith(".")
    score -= 8 * bool(_LABEL.fullmatch(text) or heading_kind(text)) + 5 * bool(_NOT_A_TITLE.search(text))
    score -= 3 * (sum(bool(line.raised) for line in block) > 0 and first.size < 1.5 * body) + 2 * (
        not first.bold and first.size < 1.1 * body
    )
    if JOURNAL.search(text) and len(key) < 70:
        score -= 5
    elif len(key) > 8 and len(stated) > 8:
        score += 6 if key == stated else 4 * (stated.startswith(key) or key.startswith(stated))
    if length < 45 and any(key in head and key != head for head in heads):
        score -= 2  # Running heads name the journal with its volume.
    return score
