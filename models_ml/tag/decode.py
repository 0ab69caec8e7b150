"""The best labelling of each reference, and how much probability lies on it and near it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from models_ml.tag.lattice import Lattice
from models_ml.tag.network import Floats
from models_ml.tag.states import SAME_LABEL, STATE_LABELS

_CELLS = 8192  # words in a lattice, which bounds memory

# Labels that the printed text often leaves open. A doubt between them is seldom a fault.
_NEAR = [
    {"booktitle", "conference"},
    {"publisher", "institution"},
    {"volume", "number"},
    {"conference", "location"},
]
_ALIKE = SAME_LABEL | np.array([[{a, b} in _NEAR for a in STATE_LABELS] for b in STATE_LABELS])


class Decoded(NamedTuple):
    states: list[int]
    word_probabilities: list[float]
    exact: float  # the probability of this very labelling
    near: float  # of this one or any that differs only in near labels or in where like fields part


def _groups(scores: Sequence[Floats]) -> Iterator[list[int]]:
    group: list[int] = []
    for at in sorted(range(len(scores)), key=lambda at: len(scores[at])):
        if group and (len(group) + 1) * len(scores[at]) > _CELLS:
            yield group
            group = []
        group.append(at)
    if group:
        yield group


def decode(scores: Sequence[Floats], transitions: Floats, search: bool = True) -> list[Decoded]:
    """Without `search`, a labelling whose probability is a half or less need not be the best one."""
    results = {}
    for group in _groups(scores):
        lattice = Lattice.of([scores[at] for at in group], transitions)
        forward, total = lattice.forward()
        marginals = lattice.marginals(forward)
        # A labelling with over half the probability has the likeliest state at every word.
        paths = marginals.argmax(axis=2)
        if search:
            for unsure in np.flatnonzero(lattice.log_weight(paths) - total <= np.log(0.5)):
                paths[:, unsure] = lattice.best(int(unsure))[:, 0]
        exact = np.exp(lattice.log_weight(paths) - total).tolist()
        near = np.exp(lattice.within(_ALIKE[paths]).forward()[1] - total).tolist() if search else exact
        words = (
            np.einsum("wrs,wrs->rw", marginals, SAME_LABEL[paths]).clip(0, 1).astype(float).round(4).tolist()
        )
        for column, (at, states) in enumerate(zip(group, paths.T.tolist(), strict=True)):
            length = len(scores[at])
            results[at] = Decoded(states[:length], words[column][:length], exact[column], near[column])
    return [results[at] for at in range(len(scores))]


def probabilities(scores: Sequence[Floats], transitions: Floats, paths: Sequence[list[int]]) -> list[float]:
    """The `near` probability that these scores give to labellings chosen elsewhere."""
    results: dict[int, float] = {}
    for group in _groups(scores):
        lattice = Lattice.of([scores[at] for at in group], transitions)
        padded = np.zeros(lattice.weights.shape[:2], dtype=np.intp)
        for column, at in enumerate(group):
            padded[: len(paths[at]), column] = paths[at]
        shares = np.exp(lattice.within(_ALIKE[padded]).forward()[1] - lattice.forward()[1])
        results.update(zip(group, shares.tolist(), strict=True))
    return [results[at] for at in range(len(scores))]
