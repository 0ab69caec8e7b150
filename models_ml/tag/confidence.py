"""The calibrated probability that every label of a reference is right, and reasons to doubt it outright."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from models_ml.records import Doubt
from models_ml.spans import Span
from models_ml.tag.decode import Decoded
from models_ml.tag.words import CJK, JAPANESE

# Letters of any script but Latin, Greek (common in titles) and Japanese; and glyphs with no known letter.
_UNKNOWN_SCRIPT = re.compile(
    rf"[^\W\d_a-zA-Z\u00aa-\u03ff\u1d00-\u2bff\ufb00-\ufb06\uff00-\uffef{CJK}]|\ufffd"
)
_GREEK_WORD = re.compile(r"[\u0370-\u03ff\u1f00-\u1fff]{4,}")
_VAGUE = {"other", "series", "identifier", "institution", "author_other"}


def _log_odds(probability: float) -> float:
    probability = min(max(probability, 1e-4), 1 - 1e-4)
    return math.log(probability / (1 - probability))


def sigmoid(log_odds: float) -> float:
    return 0.5 + math.tanh(log_odds / 2) / 2


def evidence(text: str, spans: Sequence[Span], decoded: Decoded, light: float, bert: float) -> list[float]:
    """What the calibration weighs. `light` and `bert` are each network's own probability of the labelling."""
    counts = Counter(span.label for span in spans)
    return [
        1.0,
        _log_odds(decoded.near),
        _log_odds(decoded.exact),
        _log_odds(min(light, bert)),
        float(bool(JAPANESE.search(text))),
        float("journal" in counts and "volume" in counts),
        float(not _VAGUE.isdisjoint(counts)),
        float(len(counts) < len(spans)),
        # A title of two sentences may have swallowed a series or a journal.
        float(any(label == "title" and ". " in text[start:end] for start, end, label in spans)),
    ]


def calibrated(evidence: Sequence[float], weights: Sequence[float]) -> float:
    return sigmoid(sum(value * weight for value, weight in zip(evidence, weights, strict=False)))


def doubts(text: str, whole: float) -> tuple[Doubt, ...]:
    """`whole` is the networks' probability that the text is exactly one reference."""
    found = []
    if whole < 0.9:
        found.append(Doubt("not_one_reference", 0, len(text), whole))
    if not text.isascii():
        strange = [
            match.span() for pattern in (_UNKNOWN_SCRIPT, _GREEK_WORD) for match in pattern.finditer(text)
        ]
        if strange:
            found.append(Doubt("script", min(strange)[0], max(strange)[1], 0.3))
    return tuple(found)
