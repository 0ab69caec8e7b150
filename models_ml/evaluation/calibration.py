"""Fit the confidence to references that the networks never trained on."""

import numpy as np
from numpy.typing import NDArray

_FOLDS = 5


def fit_calibration(evidence: NDArray[np.float64], right: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Logistic regression by Newton's method, with a light pull of the weights towards zero."""
    weights, pull = np.zeros(evidence.shape[1]), 2 * np.eye(evidence.shape[1])
    for _ in range(25):
        predicted = 1 / (1 + np.exp(-evidence @ weights))
        curvature = (evidence.T * (predicted * (1 - predicted))) @ evidence + pull
        weights += np.linalg.solve(curvature, evidence.T @ (right - predicted) - pull @ weights)
    return weights


def cross_validated(evidence: NDArray[np.float64], right: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Each reference's confidence, from a calibration fitted without it."""
    folds, confidences = np.arange(len(right)) % _FOLDS, np.empty(len(right))
    for fold in range(_FOLDS):
        held = folds == fold
        confidences[held] = 1 / (1 + np.exp(-evidence[held] @ fit_calibration(evidence[~held], right[~held])))
    return confidences
