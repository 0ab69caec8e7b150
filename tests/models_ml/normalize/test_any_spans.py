"""Spans come from a model or a librarian, so any valid ones must give a valid record."""

# ruff: noqa: SIM905
import json
import random
from pathlib import Path

import jsonschema
import pytest

from models_ml.labels import LABELS
from models_ml.normalize.doubts import FACTORS
from models_ml.normalize.record import to_record
from models_ml.spans import Span

ROOT = Path(__file__).parents[3]
SCHEMA = ROOT.parent / "shared/schemas/csl-json/csl-data.json"
BITS = (
    "Roe|J.|JT|LEE|van|de|Jr|III|and|y|et al.|Institute|of|Inc|ed.|———|ders.|ibid."
    "|同|他|編|森川|直子|ロウ|・|김|𠮷|平成|十五|〇"
    "|2001|1999a|12|0|²|٣|３|May|Spring|accessed|Erratum|ISBN|ISSN|PMID|arXiv:|2103.99999|10.5555/x|http://|a.org|thesis"
    "|Report|No.|pp.|-|–|- |/|,|, |;|:|.|. |(|)|[|]|“|”|'|&|´|\xad|\u200b|\0|\ud83d|\n| | | | | "
).split("|")


def random_references(count):
    chance = random.Random(1)
    for _ in range(count):
        text, spans = "", []
        for label in chance.choices([*LABELS, *["author"] * 8, *[None] * 10], k=chance.randint(0, 9)):
            value = chance.choice(["", " "]).join(chance.choices(BITS, k=chance.randint(1, 6)))
            if label:
                spans.append(Span(len(text), len(text) + len(value), label))
            text += value
        yield text, spans


def test_any_spans_give_a_record():
    previous = None
    for text, spans in random_references(4000):
        previous, doubts = to_record(text, spans, previous)
        assert '""' not in json.dumps(previous, ensure_ascii=False).encode().decode().replace('\\"', "")
        for doubt in doubts:
            assert doubt.kind in FACTORS
            assert 0 <= doubt.start < doubt.end <= len(text)
            assert 0 < doubt.factor < 1


@pytest.mark.skipif(not SCHEMA.exists(), reason="needs the CSL schema in ../shared/schemas")
def test_records_satisfy_the_schema():
    items = [to_record(text, spans).csl for text, spans in random_references(600)]
    jsonschema.validate(items, json.loads(SCHEMA.read_text()))


@pytest.mark.parametrize("label", LABELS)
def test_no_labelled_word_is_lost(label):
    text = "Quillon, then Zarnik"
    csl = to_record(text, [Span(0, 7, label), Span(14, 20, label)]).csl
    assert "Quillon" in str(csl)
    assert "Zarnik" in str(csl)


def test_every_kind_of_doubt_is_documented():
    manual = (ROOT / "docs/records.md").read_text()
    assert [kind for kind in FACTORS if f"| `{kind}` |" not in manual] == []
