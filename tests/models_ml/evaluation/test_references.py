import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from models_ml.evaluation.calibration import cross_validated
from models_ml.evaluation.words import is_right
from models_ml.jsonl import read_jsonl
from models_ml.spans import Span

SHARED = Path(__file__).parents[4] / "shared"


def bibweb(*arguments, text=""):
    return subprocess.check_output([sys.executable, "-m", "bibweb", *arguments], input=text, text=True)


@pytest.mark.parametrize(
    ("spans", "fine", "coarse"),
    [
        ([Span(0, 13, "author"), Span(15, 20, "conference")], True, True),
        ([Span(0, 4, "author"), Span(9, 13, "author"), Span(15, 20, "booktitle")], True, True),
        ([Span(0, 13, "editor"), Span(15, 20, "journal")], False, True),
        ([Span(0, 4, "author"), Span(15, 20, "booktitle")], False, False),
    ],
)
def test_a_reference_is_right_when_all_its_words_are(spans, fine, coarse):
    text, gold = "Lund and Berg. Tides", [(0, 13, "author"), (15, 20, "booktitle|conference")]
    assert (is_right(text, gold, spans), is_right(text, gold, spans, coarse=True)) == (fine, coarse)


def test_calibration_recovers_the_true_probabilities():
    random = np.random.default_rng(0)
    evidence = np.column_stack([np.ones(5000), random.normal(size=5000)])
    true = 1 / (1 + np.exp(-evidence @ [2, 1.5]))
    assert np.abs(cross_validated(evidence, random.random(5000) < true) - true).mean() < 0.015


@pytest.mark.skipif(not SHARED.is_dir(), reason="the dev data is not beside the checkout")
def test_the_shipped_tagger_keeps_its_accuracy_and_the_scorer_agrees(tmp_path):
    figures = json.loads(bibweb("evaluate", "references", "--data", SHARED / "data", "--format", "json"))[
        "references"
    ]
    floors = {"ieee": 0.975, "pmc": 0.975, "anystyle": 0.97, "japanese": 0.91, "all": 0.95}
    assert {name: figures[name]["coarse"] for name in floors if figures[name]["coarse"] < floors[name]} == {}
    assert figures["all"]["calibration_error"] <= 0.02

    gold, predicted = SHARED / "data/japanese/dev.jsonl", tmp_path / "predicted.jsonl"
    predicted.write_text(
        bibweb("parse", "-", "--format", "jsonl", text="\n".join(r["text"] for r in read_jsonl(gold)))
    )
    scorer = [sys.executable, "-B", SHARED / "tools/score_references.py", gold, predicted]
    scored = json.loads(subprocess.check_output(scorer))
    assert [figures["japanese"][name] for name in ("coarse", "fine")] == [scored["coarse"], scored["fine"]]
