"""Trains the classifier that tells a compound's hyphen from one that a line break added."""

import random
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import pycrfsuite

from models_ml.jsonl import read_jsonl
from models_ml.normalize.hyphens import JOIN, KEEP, MODEL, features

_WORDY = ("title", "booktitle", "journal", "conference", "publisher", "author")
_VOWEL = re.compile("[aeiouyà-öø-ü]", re.IGNORECASE)
_HIDDEN = 0.15


def train_hyphens(data: Path, output: Path) -> None:
    """`data` holds `references/`. Writes one file into the folder `output`."""
    texts = {
        row["text"][start:end]
        for path in (data / "references" / "train").glob("*.jsonl*")
        for row in read_jsonl(path)
        for start, end, label in row["spans"]
        if label in _WORDY
    }
    for path in (data / "references" / "records").glob("*.jsonl*"):
        texts |= {record.get("title", "") for record in read_jsonl(path)}
    fit(sorted(texts), output)


def fit(texts: Iterable[str], output: Path) -> None:
    words: Counter[str] = Counter()
    compounds: Counter[tuple[str, str]] = Counter()
    for text in texts:
        words.update(word for word in re.findall(r"[^\W\d_]{4,}", text) if word[1:].islower())
        compounds.update(re.findall(r"\b([^\W\d_][a-zà-ÿ]+)[-‐](?=([a-zà-ÿ]{2,})\b)", text))
    chance = random.Random(0)
    examples = [(*pair, KEEP) for pair, count in compounds.items() for _ in range(2 * _repeats(count))]
    # Real compounds are few, so any two words stand in for more.
    common = [word for word, count in words.items() if count > 2]
    examples += [(chance.choice(common), chance.choice(common).lower(), KEEP) for _ in range(len(common) * 2)]
    for word, count in words.items():
        cuts = [at for at in range(2, len(word) - 1) if _VOWEL.search(word[:at]) and _VOWEL.search(word[at:])]
        examples += [
            (word[:at], word[at:], JOIN) for at in (cuts and chance.choices(cuts, k=2 * _repeats(count)))
        ]
    trainer = pycrfsuite.Trainer(verbose=False)
    for left, right, label in examples:
        # Hiding whole words at times makes the model learn from their letters too.
        hidden = chance.random() < _HIDDEN
        trainer.append([[f for f in features(left, right) if not (hidden and f[0] == "=")]], [label])
    trainer.set_params({"c1": 0.4, "c2": 0.1, "feature.minfreq": 2, "max_iterations": 80})
    output.mkdir(parents=True, exist_ok=True)
    trainer.train(str(output / MODEL))


def _repeats(count: int) -> int:
    """Common words count for more, but not so much that rare ones are drowned."""
    return min(round(count**0.6), 20)
