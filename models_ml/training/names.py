"""Trains the models that read names, chiefly a character CRF that splits Japanese ones."""

import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import pycrfsuite

from models_ml.jsonl import read_jsonl
from models_ml.labels import NAME_LABELS
from models_ml.normalize.names.splitter import FAMILY, GIVEN, GIVEN_START, MODEL, features
from models_ml.training.plain_names import train_plain_names

Person = tuple[str, str]

_PART = "[々一-鿿﨑ぁ-ゖァ-ー]{1,5}"
# Japanese papers cite Chinese and Korean authors too, whom the lists of names lack.
_CONTINENTAL = "李王張劉陳楊黄趙周呉徐孫朱馬胡郭何高羅鄭梁謝宋唐許韓馮曹"
_CONTINENTAL += "彭曽蔡潘袁董余蘇葉呂魏蒋杜丁沈姜金朴崔尹申権安柳洪"
_INVENTED_PEOPLE = 70_000
# Hiding whole names at times makes the model learn from characters too, as it must for a name it has not met.
_HIDDEN = 0.3


def train_names(data: Path, output: Path) -> None:
    """`data` holds `japanese/` and `references/`. Writes two files into the folder `output`."""
    train_plain_names(data, output)
    parts = read_jsonl(data / "japanese" / "names.jsonl.gz")
    families, givens = ([row["name"] for row in parts if row["part"] == part] for part in ("family", "given"))
    fit(families, givens, real_people(data / "japanese"), output)


def real_people(folder: Path) -> list[Person]:
    """The authors whose names the records part, or the references print with a space."""
    people = {
        (name.get("family", ""), name.get("given", ""))
        for record in read_jsonl(folder / "records.jsonl.gz")
        for role in ("author", "editor", "translator")
        for name in record.get(role, ())
    }
    for row in read_jsonl(folder / "train.jsonl"):
        for start, end, label in row["spans"]:
            names = re.split("[,，、・] ?", row["text"][start:end]) if label in NAME_LABELS else []
            people |= {(parts[0], parts[1]) for name in names if len(parts := name.split()) == 2}
    return sorted(
        p for p in people if re.fullmatch(f"{_PART} {_PART}", " ".join(p)) and p[0] > "ヿ" and len(p[0]) < 4
    )


def fit(families: list[str], givens: list[str], real: list[Person], output: Path) -> None:
    chance = random.Random(0)
    trainer = pycrfsuite.Trainer(verbose=False)
    for family, given in [*_invented(families, givens, real, chance), *real * 4]:
        hidden = chance.random() < _HIDDEN
        rows = [[f for f in row if not (hidden and f[0] == "=")] for row in features(family + given)]
        trainer.append(rows, [FAMILY] * len(family) + [GIVEN_START, *GIVEN * len(given)][: len(given)])
    trainer.set_params({"c1": 0.1, "c2": 1.0, "max_iterations": 80})
    output.mkdir(parents=True, exist_ok=True)
    trainer.train(str(output / MODEL))


def _invented(
    families: list[str], givens: list[str], real: list[Person], chance: random.Random
) -> Iterator[Person]:
    """Random pairs of names, with lengths as common as they are among real authors."""
    families = families + [family for family, _ in real]
    givens = givens + [given for _, given in real] * 3
    pairs = zip(
        _draw(families, [p[0] for p in real], chance),
        _draw(givens, [p[1] for p in real], chance),
        strict=True,
    )
    for family, given in pairs:
        kind = chance.random()
        if kind < 0.02:
            yield chance.choice(_CONTINENTAL), given
        elif kind < 0.05:
            yield family, ""
        elif kind < 0.15 and len(family) > 1:
            # A family name that no list has.
            yield family[:-1] + chance.choice(families)[-1], given
        else:
            yield family, given


def _draw(names: list[str], real: list[str], chance: random.Random) -> list[str]:
    listed, wanted = Counter(map(len, names)), Counter(map(len, real))
    weights = [(wanted[len(name)] + 1) / listed[len(name)] for name in names]
    return chance.choices(names, weights, k=_INVENTED_PEOPLE)
