import json

import pytest

from models_ml.evaluation.papers import evaluate_papers, faults_are_flagged, pair_up
from tests.models_ml.typeset import references, simple_paper


def test_strings_pair_up_despite_spacing_accents_and_three_letters():
    gold = ["Müller, K. Deltas of the north. 1990.", "Gupta, L. Dams. 2001.", "Haddad, M. Dikes. 1999."]
    found = ["[12] Gupta,L.Dams. 2001", "Haddad, M. Dikes.", "Muller, K. Del- tas of the north. 1990"]
    assert pair_up(gold, found) == [2, 0, None]


@pytest.mark.parametrize(
    ("places", "flagged", "noticed"),
    [
        ([0, None, 1], [False, True], True),
        ([0, 1, None], [True, False], False),
        ([0, None, 3], [False, False, True, False], True),
        ([0, 2], [True, False, True], False),
        ([None], [], False),
    ],
)
def test_a_flag_counts_only_at_the_fault(places, flagged, noticed):
    assert faults_are_flagged(places, flagged) == noticed


def test_a_folder_with_a_right_and_a_wrong_list(tmp_path):
    simple_paper(tmp_path / "right.pdf", references(4))
    simple_paper(tmp_path / "short.pdf", references(4)[:3])
    gold = [{"pdf": name, "references": references(4)} for name in ("right.pdf", "short.pdf")]
    (tmp_path / "gold.jsonl").write_text("\n".join(map(json.dumps, gold)))
    assert evaluate_papers(tmp_path, threshold=0) == {
        "papers": 2,
        "papers_right": 0.5,
        "precision": 1,
        "recall": 7 / 8,
        "f": pytest.approx(14 / 15),
        "flagged": 0,
        "wrong_lists_noticed": 0,
        "right_lists_warned": 0,
    }
