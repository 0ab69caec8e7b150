"""The likeliest ways to label one reference, around any spans that a person has fixed."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from models_ml.records import Reading
from models_ml.spans import Span
from models_ml.tag.edges import spans_of
from models_ml.tag.lattice import Lattice
from models_ml.tag.states import IS_INSIDE, admitted
from models_ml.tag.tagger import Tagger
from models_ml.tag.words import split_words


def _around(spans: Sequence[Span], fixed: Sequence[Span], text: str) -> tuple[Span, ...]:
    """The fixed spans exactly as given, even within a word, and what they leave of the others."""
    kept = list(fixed)
    for start, end, label in spans:
        cuts = chain.from_iterable(span[:2] for span in fixed if span.start < end and start < span.end)
        edges = [start, *cuts, end]
        for left, right in zip(edges[::2], edges[1::2], strict=True):
            if any(character.isalnum() for character in text[left:right]):
                kept.append(Span(left, right, label))
    return tuple(sorted(kept))


def best_readings(tagger: Tagger, text: str, fixed: Sequence[Span], count: int) -> list[Reading]:
    words = split_words(text)
    if not words:
        return [Reading(tuple(fixed), 1.0)]
    # A word belongs to a fixed span if it starts there. The word after such a span starts afresh.
    pinned = admitted(words, fixed)
    is_pinned = pinned.any(axis=1)
    mask = np.ones((len(words) + 1, 1, pinned.shape[1]), dtype=bool)
    mask[1:, 0][is_pinned] = ~IS_INSIDE
    mask[:-1, 0][is_pinned] = pinned[is_pinned]

    lattice = Lattice.of([tagger.scores(text)], tagger.transitions).within(mask)
    paths = lattice.best(0, count)
    shares = np.exp(lattice.log_weight(paths) - lattice.forward()[1]).clip(0, 1)
    return [
        Reading(_around(spans_of(text, words, states[:-1]), fixed, text), share)
        for states, share in zip(paths.T.tolist(), shares.tolist(), strict=True)
    ]
