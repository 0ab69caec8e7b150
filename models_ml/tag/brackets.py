"""Which words stand within brackets or quotes. The other mark may be too far off for a network to see."""

from collections.abc import Iterable, Iterator

# For each kind, the marks that can open it and those that can close it.
_KINDS = (
    ("「｢〈<", "」｣〉>"),
    ("『《", "』》"),
    ('"“”„«»＂', '"“”«»＂'),
    ("‘‚`", "’'"),
    ("(（", ")）"),
    ("[［〔【", "]］〕】"),
)
_KIND_OF = {mark: kind for kind, marks in enumerate(_KINDS) for mark in "".join(marks)}
MASKS = 2 ** len(_KINDS)


def marks_in(gap: str) -> str:
    # An apostrophe with a word on either side closes nothing.
    return "" if gap in "’'" else "".join(mark for mark in gap if mark in _KIND_OF)


def enclosed(gaps: Iterable[tuple[int, str]]) -> Iterator[tuple[int, int, int]]:
    """The first word, end and kind's bit of each matched pair, from each gap's next word and marks."""
    opened: dict[int, list[int]] = {}
    for word, marks in gaps:
        for mark in marks:
            kind = _KIND_OF[mark]
            openers, closers = _KINDS[kind]
            waiting = opened.setdefault(kind, [])
            if waiting and mark in closers:
                yield waiting.pop(), word, 1 << kind
            elif mark in openers:
                waiting.append(word)
