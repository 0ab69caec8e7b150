"""A simulated librarian, who knows the right labels and sees only what the review screen shows.

She takes another reading if one is plainly better. Otherwise she selects all the wrong words of one field by
the fewest keys, and presses its letter. She never foresees what the decoder will do with the rest.
Selecting mirrors static/js/review/selection.js; replaying her keys in the browser keeps the two alike.
"""

import heapq
from itertools import count, pairwise
from typing import NamedTuple

from annotation.wording.labels import GROUPS
from models_ml.evaluation.words import is_right
from models_ml.review import units
from models_ml.review.advice import advise
from models_ml.spans import Span
from models_ml.tag.words import JAPANESE, split_words

KEYS = {label.code: label.key for _, labels in GROUPS for label in labels}
MOST_EDITS = 40


class Hand(NamedTuple):
    """The selection, and all else that decides what the next key does."""

    anchor: tuple | None = None
    head: tuple | None = None
    stop: int = 0
    by_character: bool = False
    holds_shift: bool = False

    @property
    def range(self):
        return self.head and (min(self.anchor[0], self.head[0]), max(self.anchor[1], self.head[1]))

    def take(self, unit, **changes):
        moved = self._replace(anchor=tuple(unit[:2]), head=tuple(unit[:2])) if unit else self
        return moved._replace(holds_shift=False, **changes)


def presses(keys):
    """Shift counts as a press of its own, once for each time that it goes down."""
    held = [key.startswith("Shift+") for key in keys]
    return len(keys) + sum(now and not before for before, now in pairwise([False, *held]))


def mend(text, gold, spans, previous=None):
    """The keys that make `spans` right and save them, or None if she gives up."""
    keys, pins = [], []
    advice = advise(text, spans, pins, decode=False, previous=previous)
    hand = Hand().take(next(iter(advice.stops(text)), None))
    for _ in range(MOST_EDITS):
        if not (wrong := _wrong(text, gold, advice.spans)):
            return [*keys, "Enter"]
        if (number := _better_reading(text, gold, advice, wrong)) is not None:
            spans, changes, _ = advice.alternatives[number]
            keys, hand, decode = [*keys, str(number + 1)], hand.take(changes[0]), False
        elif found := _select(text, advice, hand, wrong):
            way, hand, label = found
            keys, changes, decode = [*keys, *way, KEYS[label]], [Span(*hand.range, label)], True
        else:
            return None
        for start, end, label in changes:
            rest = [(part, old) for a, b, old in pins for part in ((a, min(b, start)), (max(a, end), b))]
            pins = sorted(
                [Span(*part, old) for part, old in rest if part[0] < part[1]] + [Span(start, end, label)]
            )
        advice = advise(text, spans, pins, decode=decode, previous=previous)
        hand = hand._replace(stop=-1, holds_shift=False)
    return None


def _wrong(text, gold, spans):
    """The wrong words of each gold field that has any."""
    found = {}
    for start, end, labels in gold:
        if not is_right(text, [(start, end, labels)], spans):
            words = [word for word in split_words(text) if start <= word[0] < end]
            found[start, end, labels] = [
                word for word in words if not is_right(text, [(*word, labels)], spans)
            ]
    return {field: words for field, words in found.items() if words}


def _better_reading(text, gold, advice, wrong):
    """The reading that leaves the fewest fields wrong, if it mends one and spoils no word."""
    now = {word for words in wrong.values() for word in words}
    left = [_wrong(text, gold, each.spans) for each in advice.alternatives]
    better = [
        (len(after), number)
        for number, after in enumerate(left)
        if len(after) < len(wrong) and all(now.issuperset(words) for words in after.values())
    ]
    return min(better)[1] if better else None


def _cut(text, ranges, spans):
    edges = sorted({edge for span in spans for edge in span[:2]})
    for start, end in ranges:
        for low, high in pairwise([start, *(edge for edge in edges if start < edge < end), end]):
            if value := text[low:high].strip():
                low = text.index(value, low)
                yield low, low + len(value)


def _select(text, advice, hand, wrong):
    """The fewest keys to a selection that has all of a field's wrong words, and no word outside the field."""
    words, stops = split_words(text), advice.stops(text)
    steps = {
        False: list(_cut(text, units.words(text), advice.spans)),
        True: [(at, at + 1) for at, character in enumerate(text) if character.strip()],
    }
    leaps = {
        ("ArrowUp", "ArrowDown"): advice.spans,
        (",", "."): list(_cut(text, units.phrases(text), advice.spans)),
    }
    targets = [
        (
            max((end for start, end in words if start < low), default=0),
            min((start for start, _ in words if start >= high), default=len(text)),
            (own[0][0], own[-1][1]),
            labels.split("|")[0],
        )
        for (low, high, labels), own in wrong.items()
    ]
    order, seen = count(), set()
    frontier = [(0, next(order), hand, [])]
    while frontier:
        _, _, hand, way = heapq.heappop(frontier)
        if hand in seen:
            continue
        seen.add(hand)
        for floor, ceiling, (first, last), label in targets:
            if hand.range and floor <= hand.range[0] <= first and last <= hand.range[1] <= ceiling:
                return way, hand, label
        moves = _moves(hand, steps[hand.by_character], leaps, stops)
        if JAPANESE.search(text):
            moves["q"] = hand.take(None, by_character=not hand.by_character)
        if hand.range and any(
            floor <= hand.range[0] and hand.range[1] <= ceiling for floor, ceiling, *_ in targets
        ):
            moves |= _extensions(hand, steps[hand.by_character])
        for key, moved in moves.items():
            heapq.heappush(frontier, (presses([*way, key]), next(order), moved, [*way, key]))
    return None


def _beyond(steps, start, end):
    """What is left of the unit before a range, and of the one after it."""
    before = next(((low, min(high, start)) for low, high in reversed(steps) if low < start), None)
    return before, next(((max(low, end), high) for low, high in steps if high > end), None)


def _moves(hand, steps, leaps, stops):
    start, end = hand.range or (float("inf"), -1)
    before, after = _beyond(steps, start, end)
    to = {
        "ArrowLeft": before or steps[0],
        "ArrowRight": after or steps[-1],
        "Home": steps[0],
        "End": steps[-1],
    }
    for (back, forth), ranges in leaps.items():
        to[back] = next((each for each in reversed(ranges) if each[0] < start), None)
        to[forth] = next((each for each in ranges if each[1] > end), None)
    moves = {key: hand.take(unit) for key, unit in to.items()}
    if stops:
        stop = (hand.stop + 1) % len(stops)
        moves["Tab"] = hand.take(stops[stop], stop=stop)
    return moves


def _extensions(hand, steps):
    start, end = hand.range
    inside = [(max(low, start), min(high, end)) for low, high in steps if high > start and low < end]
    moves = {}
    for side, key in enumerate(["Shift+ArrowLeft", "Shift+ArrowRight"] if inside else []):
        is_backwards = not side if hand.anchor == hand.head else hand.head[0] < hand.anchor[0]
        anchor, head = (inside[-1], inside[0]) if is_backwards else (inside[0], inside[-1])
        moves[key] = hand._replace(anchor=anchor, head=_beyond(steps, *head)[side] or head, holds_shift=True)
    return moves
