import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models_ml.locate import SHIPPED
from models_ml.tag.features import Vocabulary
from models_ml.tag.words import split_words

VOCABULARY = Vocabulary(SHIPPED / "tagger")


@pytest.mark.parametrize(
    ("text", "inside"),
    [
        ("Lund, “On tides,” in Coasts (2001).", "On tides 2001"),
        ("O’Neill, ‘It’s low’ now", "It s low"),
        ('Berg, „Ebbe" und Flut', "Ebbe"),
        ("林「潮の『道』」海", "潮 の 道"),
        ("Lund (never closed", ""),
        ("a) Lund", ""),
    ],
)
def test_words_within_matched_marks_are_known(text, inside):
    words = zip(split_words(text), VOCABULARY.encode(text)[:, -1], strict=True)
    assert [text[start:end] for (start, end), kinds in words if kinds] == inside.split()


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text(st.characters() | st.sampled_from("(「“ ”」)a1林𠮷ｶﬁ")))
def test_every_word_has_one_row(text):
    assert len(VOCABULARY.encode(text)) == len(split_words(text))
