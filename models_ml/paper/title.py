"""The title: the most prominent run of lines on the first pages that is not a journal's name or a label."""

import re
from collections import Counter
from collections.abc import Sequence
from math import exp, log
from typing import NamedTuple

from models_ml.paper.imprint import JOURNAL
from models_ml.pdf.lines import Line, Printed, is_cjk
from models_ml.segment.headings import heading_kind
from models_ml.segment.hyphens import Hyphens
from models_ml.segment.joining import join_lines

_LABEL = re.compile(
    r"(?i)\W*(?:(?:original|research|review|short|brief|case|full|regular|technical|working|discussion|special"
    r"|articles?|papers?|reports?|communications?|letters?|open|access|study|protocol|editorial|correction|issue"
    r"|length|contents|table|of|artigo|artículo|inhalt|inhaltsverzeichnis|masters?|doctoral|thesis|dissertation"
    r"|論文|原著|研究|ノート|報告|修士|博士|卒業|学位|特集|解説|目次|(?:令和|平成)?\d+ ?年度)\W*){1,4}"
)
_NOT_A_TITLE = re.compile(
    r"(?i)https?:|www\.|@|©|\bissn\b|\bdoi\b|\bvol\. ?\d|^(?:the |\w+ )?(?:universi|department|faculty|institut)"
    r"|^\d\.? |(?:大学|大学院|研究科|学部|専攻)$"
)
_SUBTITLE = re.compile(r"[-–—―－～〜~]")
_NOISE = re.compile(r"[\W_]+")
_FOOTNOTE_MARK = re.compile(r"[\s*∗†‡⋆☆★✩]+$")
_MOST_LINES = 8


class Title(NamedTuple):
    text: str
    lines: list[Line]
    confidence: float


def key_of(text: str) -> str:
    return _NOISE.sub("", text).casefold()


def find_title(lines: Sequence[Line], printed: Printed, hyphens: Hyphens) -> Title | None:
    if not lines:
        return None
    sizes: Counter[int] = Counter()
    for line in lines:
        sizes[round(line.size)] += len(line.text)
    body = max(sizes.most_common(1)[0][0], 1)
    stated = key_of(printed.metadata.get("title", ""))
    heads = {key_of(line.text) for line in printed.furniture[:40]}
    blocks = [block for block in _blocks(lines) if len(block) <= _MOST_LINES]
    scores = [_score(block, body, stated, heads, lines[0].page) for block in blocks]
    if not blocks or max(scores) < -3:
        return None
    best = blocks[scores.index(max(scores))]
    key = _key(best)
    # A title page may repeat the cover's title, which is no rival to it. The last term stands for "none".
    rivals = sum(exp(score) for block, score in zip(blocks, scores, strict=True) if _key(block) != key) + 1
    confidence = exp(max(scores)) / (exp(max(scores)) + rivals)
    text = _text(best, hyphens)
    after = blocks[blocks.index(best) + 1 :][:1]
    if (
        after
        and after[0][0].page == best[0].page
        and 0 < after[0][0].baseline - best[-1].baseline < 3 * best[0].size
    ):
        subtitle = _text(after[0], hyphens)
        if stated == key + _key(after[0]) or text.endswith((":", "：")) or _SUBTITLE.match(subtitle):
            joint = " " if text.endswith((":", "：", "?", ".")) or _SUBTITLE.match(subtitle) else ": "
            text, best = text + joint + subtitle, best + after[0]
        elif stated != key and after[0][0].size > 1.3 * body and after[0][0].size > 0.7 * best[0].size:
            confidence *= 0.85  # It may be a subtitle.
    for line in best:
        confidence *= line.legibility * (0.5 if "\ufffd" in line.text else 1)
    return Title(text, best, confidence)


def _blocks(lines: Sequence[Line]) -> list[list[Line]]:
    blocks: list[list[Line]] = []
    for line in lines:
        last = blocks[-1][-1] if blocks else line
        if line.size < 0.8 * last.size and len(line.text) < 4 and line.page == last.page:
            continue  # A footnote mark or a subscript that has a line of its own.
        alike = abs(line.size - last.size) < 0.05 * line.size and (line.bold == last.bold or line.size > 13)
        near = line.page == last.page and 0 < line.baseline - last.baseline < 2.3 * line.size
        if alike and near and not _LABEL.fullmatch(last.text) and not _changes_script(last.text, line.text):
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return blocks


def _changes_script(above: str, text: str) -> bool:
    return len(text) > 15 and text.isascii() and any(map(is_cjk, above))


def _key(block: Sequence[Line]) -> str:
    return key_of("".join(line.text for line in block))


def _text(block: Sequence[Line], hyphens: Hyphens) -> str:
    texts = [line.text for line in block]
    if block[-1].raised and block[-1].raised[-1][1] >= len(texts[-1]) and texts[-1][-1] not in "+-−®™":
        texts[-1] = texts[-1][: block[-1].raised[-1][0]]
    return _FOOTNOTE_MARK.sub("", join_lines(texts, hyphens))


def _score(block: Sequence[Line], body: float, stated: str, heads: set[str], first_page: int) -> float:
    """Log-odds against there being no title."""
    text, key, first = " ".join(line.text for line in block), _key(block), block[0]
    length = len(key) + 2 * sum(bool(is_cjk(character)) for character in key)
    score = 9 * min(log(first.size / body), 0.85) + 1.5 * first.bold - 2.5 * (first.page - first_page)
    score += -9 if length < 5 else -4.5 if length < 12 else -2 if length < 22 else 0.5 if length < 300 else -4
    score -= 2 * (first.turns == 0 and first.box.y0 > 450) + 2 * text[0].islower() + 2 * (text.count(",") > 3)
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
