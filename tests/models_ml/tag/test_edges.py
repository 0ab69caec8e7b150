import pytest

from models_ml.tag.edges import spans_of
from models_ml.tag.states import admitted
from models_ml.tag.words import split_words


@pytest.mark.parametrize(
    ("text", "words", "label", "expected"),
    [
        ("Li, A. Why tides? Sea 4.", "Why tides", "title", "Why tides?"),
        ("Li. Tides (and moons). Sea", "Tides (and moons", "title", "Tides (and moons)"),
        ("Li. (Re)making tides. Sea", "Re)making tides", "title", "(Re)making tides"),
        ("Li (Tides) Sea", "Tides", "title", "Tides"),
        ("Li, “Coding in C++,” Sea", "Coding in C", "title", "Coding in C++"),
        ("Li. Is it “real”? Sea", "Is it “real", "title", "Is it “real”?"),
        ('Li. "Real" tides. Sea', 'Real" tides', "title", '"Real" tides'),
        ('Li. Tides of "Mars". Sea', 'Tides of "Mars', "title", 'Tides of "Mars"'),
        ("Li. ¿Qué es? Mar", "Qué es", "title", "¿Qué es?"),
        ("Li. Plant Cell. 4", "Plant Cell", "journal", "Plant Cell"),
        ("See https://example.org/a/. Next", "https://example.org/a", "url", "https://example.org/a/"),
        ("森「潮―海の話―」誌", "潮―海の話", "title", "潮―海の話―"),
        ("森「『海』を読む」誌", "海』を読む", "title", "『海』を読む"),
        ("森：潮〜海の話〜，誌", "潮〜海の話", "title", "潮〜海の話〜"),
    ],
)
def test_a_span_takes_the_punctuation_that_belongs_to_it(text, words, label, expected):
    start, places = text.index(words), split_words(text)
    states = admitted(places, [(start, start + len(words), label)]).argmax(axis=1).tolist()
    [span] = spans_of(text, places, states)
    assert (text[span.start : span.end], span.label) == (expected, label)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2018;22(3):e41", ["2018", "22", "3", "e", "41"]),
        ("𠮷田・佐々木2020年", ["𠮷", "田", "佐", "々", "木", "2020", "年"]),
        ("Mu\u0308ller e\ufb03cient bio\u00adlogy", ["Mu\u0308ller", "e\ufb03cient", "bio\u00adlogy"]),
        ("Ｖｏｌ．１２", ["Ｖｏｌ", "１２"]),
    ],
)
def test_words(text, expected):
    assert [text[start:end] for start, end in split_words(text)] == expected
