"""From the labels of words to spans, which also take the punctuation that belongs to them."""

import re
from collections.abc import Sequence

from models_ml.spans import Span
from models_ml.tag.states import OUTSIDE, STATE_LABELS

_PAIRS = [
    "()",
    "[]",
    "（）",
    "「」",
    "『』",
    "〈〉",
    "《》",
    "＜＞",
    "【】",
    "［］",
    "<>",
    "“”",
    "„“",
    "«»",
    "»«",
    "‘’",
]
_CLOSERS = {pair[0]: pair[1] for pair in _PAIRS}
_BRACKETS = re.compile(f'[{re.escape("".join(_PAIRS))}"]')
_JAPANESE_QUOTES = {"「": "」", "『": "』", "《": "》", "〈": "〉"}
# Signs that end a word and are part of it: C++, 95%, Ca2+, a question, a trade mark.
_ENDING = re.compile(r"[+#%*°®™′‰−]*(?: ?[?!？！]+)?")
_LINK_ENDING = re.compile(r"[/=_#&%+-]*")
_SUBTITLE_DASH = re.compile(r"[―—–─〜～~－-]+")
_LEADING = "#$§£€¿¡"


def _unbalanced(value: str) -> tuple[list[str], list[str]]:
    """The brackets and quotes that the value closes without opening, and those that it leaves open."""
    unopened: list[str] = []
    unclosed: list[str] = []
    for mark in _BRACKETS.findall(value):
        if unclosed and unclosed[-1] == mark:
            unclosed.pop()
        elif mark in _CLOSERS or mark == '"':
            unclosed.append(_CLOSERS.get(mark, mark))
        elif mark != "’":  # more often an apostrophe
            unopened.append(mark)
    return unopened, unclosed[::-1]


def _widened(text: str, span: Span, floor: int, ceiling: int) -> Span:
    """Widen into the gaps on both sides, which reach to `floor` and `ceiling`."""
    start, end, label = span
    ending = (_LINK_ENDING if label in ("url", "doi") else _ENDING).match(text, end, ceiling)
    end = ending.end() if ending else end
    if start > floor and text[start - 1] in _LEADING:
        start -= 1
    if _BRACKETS.search(text, start, end):
        unopened, unclosed = _unbalanced(text[start:end])
        for closer in unclosed:
            end = max(end, text.find(closer, end, ceiling) + 1)
            if closer == '"' and end == span.end and text[floor:start].endswith('"'):
                start -= 1  # a straight quote has no direction: this one closed a quotation
        for closer in unopened:
            opener = next(pair[0] for pair in _PAIRS if pair[1] == closer)
            if (found := text.rfind(opener, floor, start)) >= 0:
                start = found
        if end > span.end and (ending := _ENDING.match(text, end, ceiling)):
            end = ending.end()
    if label in ("title", "booktitle"):
        # All that stands within Japanese quotes is title, as is the dash that closes a subtitle.
        if (
            start > floor
            and (closer := _JAPANESE_QUOTES.get(text[start - 1], ""))
            and closer in text[end:ceiling]
        ):
            end += len(text[end : text.index(closer, end)].rstrip(" ，、,．."))
        elif (dash := _SUBTITLE_DASH.match(text, end, ceiling)) and text[start:end].count(dash[0]) % 2:
            end = dash.end() if not text[end - 1].isascii() else end
    return Span(start, end, label)


def spans_of(text: str, words: Sequence[tuple[int, int]], states: Sequence[int]) -> tuple[Span, ...]:
    spans: list[Span] = []
    first = floor = 0
    for at, (state, following) in enumerate(zip(states, [*states[1:], OUTSIDE], strict=True)):
        if state == OUTSIDE:
            floor = words[at][1]
            continue
        if state % 2:
            first = at
        if following == OUTSIDE or following % 2:
            ceiling = words[at + 1][0] if at + 1 < len(words) else len(text)
            spans.append(
                _widened(text, Span(words[first][0], words[at][1], STATE_LABELS[state]), floor, ceiling)
            )
            floor = spans[-1].end
    return tuple(spans)
