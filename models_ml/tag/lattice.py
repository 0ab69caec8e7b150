"""The linear-chain CRF: probabilities and best labellings for a batch of references at once.

Every reference starts and ends in the outside state, so shorter ones can be padded with it.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from models_ml.tag.network import Floats
from models_ml.tag.states import OUTSIDE, STATES

Paths = NDArray[np.intp]

_FLOOR = 1e-12  # keeps every labelling possible, and sums clear of underflow


class Lattice:
    """Arrays are indexed by word, then reference, then state."""

    def __init__(self, weights: Floats, transitions: Floats) -> None:
        self.weights, self.transitions = weights, transitions

    @classmethod
    def of(cls, scores: Sequence[Floats], transitions: Floats) -> "Lattice":
        weights = np.zeros((max(map(len, scores)) + 1, len(scores), STATES), dtype=np.float32)
        weights[..., OUTSIDE] = 1
        for at, own in enumerate(scores):
            weights[: len(own), at] = np.exp(own - own.max(axis=1, keepdims=True)) + _FLOOR
        return cls(weights, transitions)

    def within(self, mask: NDArray[np.bool_]) -> "Lattice":
        return Lattice(self.weights * mask, self.transitions)

    def forward(self) -> tuple[Floats, NDArray[np.float64]]:
        """The forward probabilities, and the logarithm of the weight of all labellings together."""
        forward, totals = self.weights.copy(), np.empty(self.weights.shape[:2], dtype=np.float32)
        reach, ones = self.transitions[OUTSIDE], np.ones(STATES, dtype=np.float32)
        for step, total in zip(forward, totals, strict=True):
            step *= reach
            np.dot(step, ones, out=total)
            step /= total[:, None]
            reach = step @ self.transitions
        return forward, np.log(totals).sum(axis=0, dtype=np.float64)

    def marginals(self, forward: Floats) -> Floats:
        """The probability of each state at each word."""
        marginals = forward.copy()
        reach = forward @ self.transitions + np.float32(1e-35)
        for at in range(len(forward) - 2, -1, -1):
            marginals[at] *= (marginals[at + 1] / reach[at]) @ self.transitions.T
        return marginals

    def log_weight(self, paths: Paths) -> NDArray[np.float64]:
        before = np.vstack([np.full_like(paths[:1], OUTSIDE), paths[:-1]])
        steps = (
            np.take_along_axis(self.weights, paths[..., None], 2)[..., 0] * self.transitions[before, paths]
        )
        with np.errstate(divide="ignore"):
            return np.asarray(np.log(steps).sum(axis=0, dtype=np.float64))

    def best(self, reference: int, count: int = 1) -> Paths:
        """The `count` likeliest labellings of one reference, a column each, the best first."""
        with np.errstate(divide="ignore"):
            weights, moves = np.log(self.weights[:, reference]), np.log(self.transitions.T)
        # Each state keeps its `count` best ways in, so a row below is (state before, rank).
        moves = np.repeat(moves, count, axis=1)
        scores = np.full(STATES * count, -np.inf, dtype=np.float32)
        scores[OUTSIDE * count] = 0
        rows, pointers = np.arange(STATES)[:, None], []
        for step in weights:
            ways = moves + scores
            chosen = ways.argmax(axis=1)[:, None] if count == 1 else np.argsort(-ways, axis=1)[:, :count]
            scores = (ways[rows, chosen] + step[:, None]).ravel()
            pointers.append(chosen.ravel())
        place = OUTSIDE * count + np.flatnonzero(np.isfinite(scores[OUTSIDE * count :][:count]))
        states = []
        for pointer in reversed(pointers):
            states.append(place // count)
            place = pointer[place]
        return np.array(states[::-1])
