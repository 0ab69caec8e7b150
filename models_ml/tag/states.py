"""The states of the sequence model: outside, and the beginning and the inside of each label."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from models_ml.labels import LABELS

OUTSIDE = 0
BEGIN = {label: 1 + 2 * at for at, label in enumerate(LABELS)}  # its inside is the next state
STATE_LABELS = ("", *(label for label in LABELS for _ in range(2)))
STATES = len(STATE_LABELS)

SAME_LABEL = np.equal.outer(np.array(STATE_LABELS), np.array(STATE_LABELS))
IS_INSIDE = np.array([state > 0 and state % 2 == 0 for state in range(STATES)])
# From row to column: a field can only go on from itself.
POSSIBLE = SAME_LABEL | ~IS_INSIDE


def admitted(words: Sequence[tuple[int, int]], spans: Iterable[tuple[int, int, str]]) -> NDArray[np.bool_]:
    """The states that the spans admit for each word; none for a word that starts outside them all.

    A label may be a set such as `booktitle|conference`.
    """
    mask = np.zeros((len(words), STATES), dtype=bool)
    starts = [start for start, _ in words]
    for start, end, labels in spans:
        first, last = bisect_left(starts, start), bisect_left(starts, end)
        if first == last:
            continue
        for label in labels.split("|"):
            mask[first, BEGIN[label]] = mask[first + 1 : last, BEGIN[label] + 1] = True
    return mask
