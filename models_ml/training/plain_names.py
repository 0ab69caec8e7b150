"""Trains the classifier that tells a whole name from a double family name and from an organisation."""

import random
import re
from collections.abc import Iterable
from pathlib import Path

import pycrfsuite

from models_ml.jsonl import read_jsonl
from models_ml.normalize.names.plain import BODY, FAMILY, MODEL, PERSON, features

_HIDDEN = 0.2


def train_plain_names(data: Path, output: Path) -> None:
    """`data` holds `references/`. Writes one file into the folder `output`."""
    records = [
        row for path in sorted((data / "references/records").glob("*.jsonl*")) for row in read_jsonl(path)
    ]
    lists = read_jsonl(data / "references/names.jsonl")
    names = [name for record in records for role in ("author", "editor") for name in record.get(role, ())]
    parts = [(label, row["text"][start:end]) for row in lists for start, end, label in row["spans"]]
    parts += [(label, name.get(label, "")) for name in names for label in ("family", "given")]
    families, givens = (
        _plain(text for label, text in parts if label == part) for part in ("family", "given")
    )
    references = [
        row for path in sorted((data / "references/train").glob("*.jsonl*")) for row in read_jsonl(path)
    ]
    titles = [record.get("title", "") for record in records]
    titles += [
        row["text"][start:end] for row in references for start, end, label in row["spans"] if label == "title"
    ]
    issuers = _plain(record.get(key, "") for record in records for key in ("publisher", "container-title"))

    chance = random.Random(0)
    # Few organisations are on record, but they are named with ordinary words, often after a proper name.
    words = [word for title in titles for word in re.findall(r"\b[a-zà-ÿ]{4,}\b", title)]
    words += sorted(set(words)) * 5 + [word for name in issuers for word in name.split()[1:]] * 20
    examples = [
        (name, PERSON) for name in _plain(f"{n.get('given', '')} {n.get('family', '')}" for n in names)
    ]
    examples += [(f"{chance.choice(givens)} {chance.choice(families)}", PERSON) for _ in range(40_000)]
    examples += [
        (f"{' '.join(chance.sample(givens, 2))} {chance.choice(families)}", PERSON) for _ in range(6_000)
    ]
    examples += [(" ".join(chance.sample(families, 2)), FAMILY) for _ in range(6_000)]
    examples += [(name, FAMILY) for name in families if " " in name] * 3
    examples += [(" ".join(chance.choices(words, k=chance.randint(2, 4))), BODY) for _ in range(20_000)]
    examples += [
        (" ".join([chance.choice(families), *chance.choices(words, k=2)]), BODY) for _ in range(4_000)
    ]

    trainer = pycrfsuite.Trainer(verbose=False)
    for name, label in examples:
        # Hiding whole words at times makes the model learn from their letters too.
        hidden = chance.random() < _HIDDEN
        if " " in name:
            trainer.append([[f for f in features(name.split()) if not (hidden and f[0] == "=")]], [label])
    trainer.set_params({"c1": 0.4, "c2": 0.2, "feature.minfreq": 2, "max_iterations": 60})
    output.mkdir(parents=True, exist_ok=True)
    trainer.train(str(output / MODEL))


def _plain(texts: Iterable[str]) -> list[str]:
    """The distinct texts of up to four capitalised words."""
    word = r"[A-ZÀ-Þ][a-zß-ž][\w-]*"
    return sorted({text for text in texts if re.fullmatch(rf"{word}(?: {word}){{0,3}}", text)})
