import pytest

from models_ml.documents import Box
from models_ml.pdf.lines import Line
from models_ml.segment.entries import build_entries
from models_ml.segment.hyphens import Hyphens
from models_ml.segment.labelling import Labelling
from tests.models_ml.typeset import references


@pytest.mark.parametrize(
    ("inside", "starts", "confidences"),
    [
        ([1, 1, 1, 1], {0: 1, 1: 1, 2: 0.6, 3: 1}, [1, 0.6, 0.6, 1]),
        ([1, 1, 1, 1], {0: 1, 1: 1, 2: 0.4, 3: 1}, [1, 0.6, 1]),
        ([1, 1, 0.7, 1], {0: 1, 1: 1, 2: 1, 3: 1}, [1, 1, 0.7, 1]),
        ([1, 1, 1, 0.3], {0: 1, 1: 1, 2: 1}, [1, 1, 0.7]),
    ],
    ids=["split", "not_split", "taken_in", "left_out"],
)
def test_only_the_references_beside_an_unsure_boundary_are_doubted(inside, starts, confidences):
    lines = [Line(text, 0, 400, 0, 10, "", "", False, Box(0, 0, 0, 0, 0)) for text in references(4)]
    entries = build_entries(lines, Labelling(inside, starts, "", []), Hyphens([]))
    assert [entry.reference.confidence for entry in entries] == pytest.approx(confidences)
