"""One trained network, served by ONNX Runtime."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from models_ml.tag.features import Ids, Vocabulary

Floats = NDArray[np.float32]

WINDOW = 256  # words
_OVERLAP = 32  # words at each inner edge of a window that are read only as context
_WORDS_PER_CALL = 1024


class Opinion(NamedTuple):
    scores: Floats  # the logarithm of a weight, for each word and state
    whole: float  # the log odds that the text is exactly one reference


def _windows(length: int) -> list[tuple[int, slice]]:
    """Where each window starts, and the part of it that is kept."""
    if length <= WINDOW:
        return [(0, slice(None))]
    stride = WINDOW - 2 * _OVERLAP
    kept = range(0, length, stride)
    starts = [min(max(first - _OVERLAP, 0), length - WINDOW) for first in kept]
    return [
        (start, slice(first - start, first - start + stride))
        for start, first in zip(starts, kept, strict=True)
    ]


class Network:
    def __init__(self, path: Path, vocabulary: Vocabulary) -> None:
        options = onnxruntime.SessionOptions()
        # Callers work in parallel by process, which scales better than threads do on such short inputs.
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # it would keep a plan for every shape of batch
        # The first is slower than what it replaces; the second keeps the 8-bit products from fusing.
        slower = ["SkipLayerNormFusion", "ConstantFolding"]
        self._session = onnxruntime.InferenceSession(
            path, options, providers=["CPUExecutionProvider"], disabled_optimizers=slower
        )
        self._vocabulary = vocabulary

    def read(self, references: Sequence[Ids]) -> list[Opinion]:
        windows = [_windows(len(rows)) for rows in references]
        pieces = [
            rows[start : start + WINDOW]
            for rows, own in zip(references, windows, strict=True)
            for start, _ in own
        ]
        results, opinions = iter(self._run(pieces)), []
        for own in windows:
            parts = [(next(results), kept) for _, kept in own]
            scores = np.concatenate([part.scores[kept] for part, kept in parts])
            # A window looks like a fragment even when the whole is fine, so none can judge the whole.
            opinions.append(Opinion(scores, parts[0][0].whole if len(parts) == 1 else 0.0))
        return opinions

    def _run(self, pieces: Sequence[Ids]) -> list[Opinion]:
        by_length = defaultdict(list)
        for at, rows in enumerate(pieces):
            by_length[len(rows)].append(at)
        results: dict[int, Opinion] = {}
        for length, members in by_length.items():
            size = _WORDS_PER_CALL // length
            for batch in (members[first : first + size] for first in range(0, len(members), size)):
                scores, whole = self._session.run(
                    None, self._vocabulary.inputs(np.stack([pieces[at] for at in batch]))
                )
                results.update(zip(batch, map(Opinion, scores, whole.tolist()), strict=True))
        return [results[at] for at in range(len(pieces))]
