import re

import pytest

from models_ml.normalize.record import to_record
from models_ml.spans import Span


@pytest.fixture
def record():
    """Makes the record for a reference marked up as `{author:Hale, J}. {year:2001}.`"""

    def make(marked, previous=None):
        text, spans = "", []
        for plain, label, value in re.findall(r"([^{]*)(?:\{(\w+):([^}]*)\})?", marked):
            text += plain
            if label:
                spans.append(Span(len(text), len(text) + len(value), label))
                text += value
        return to_record(text, spans, previous)

    return make
