"""The CRF's sums and searches, checked against trying every labelling."""

from itertools import product

import numpy as np
import pytest

from models_ml.tag.decode import decode
from models_ml.tag.lattice import Lattice
from models_ml.tag.states import OUTSIDE, POSSIBLE, SAME_LABEL, STATES

USED = range(5)  # outside, and two labels


def problem(seed):
    random = np.random.default_rng(seed)
    transitions = (np.exp(random.normal(size=(STATES, STATES))) * POSSIBLE).astype(np.float32)
    scores = []
    for length in (1, 5, 3):
        scores.append(np.full((length, STATES), -60, dtype=np.float32))
        scores[-1][:, USED] = 2 * random.normal(size=(length, len(USED)))
    return scores, transitions


def every_labelling(scores, transitions):
    weights = {}
    for path in product(USED, repeat=len(scores)):
        moves = transitions[[OUTSIDE, *path], [*path, OUTSIDE]].astype(float).prod()
        weights[path] = moves * np.exp(scores[range(len(path)), path].sum())
    total = sum(weights.values())
    return sorted(((weight / total, path) for path, weight in weights.items() if weight), reverse=True)


@pytest.mark.parametrize("seed", range(8))
def test_decoding_finds_the_best_labelling_and_its_probabilities(seed):
    scores, transitions = problem(seed)
    for own, decoded in zip(scores, decode(scores, transitions), strict=True):
        ranked = every_labelling(own, transitions)
        assert (decoded.exact, tuple(decoded.states)) == (pytest.approx(ranked[0][0], rel=1e-3), ranked[0][1])
        assert decoded.exact <= decoded.near + 1e-5
        for at, state in enumerate(decoded.states):
            share = sum(probability for probability, path in ranked if SAME_LABEL[state, path[at]])
            assert decoded.word_probabilities[at] == pytest.approx(share, abs=1e-3)


@pytest.mark.parametrize("seed", range(8))
def test_the_next_best_labellings_come_in_order(seed):
    scores, transitions = problem(seed)
    found = Lattice.of(scores[1:2], transitions).best(0, 6)[:-1].T.tolist()
    assert list(map(tuple, found)) == [path for _, path in every_labelling(scores[1], transitions)[:6]]
