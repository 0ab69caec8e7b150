from itertools import islice
from random import Random

import pytest

from models_ml import pipeline
from models_ml.documents import Box
from models_ml.review import cutting
from models_ml.review.advice import advise, labels_of
from models_ml.review.steering import CHOICES, Steered
from models_ml.spans import Span, checked_spans
from models_ml.tag.words import split_words

TEXTS = [
    "Wrenfield, O. Notes & Queries on Shelving 1931 repr. Dovecote 1990 ch. 4 Dog-ears",
    "𠮷田健一「雨の日の図書館」『読書空間研究』第14巻第2号，2020年，33-48頁．",
]


@pytest.mark.parametrize("text", TEXTS)
def test_readings_start_with_the_best_and_fall_in_probability(text):
    readings = list(islice(Steered(text, []).readings(), 20))
    [best] = pipeline.readings(text, count=1)
    assert readings[0].spans == best.spans
    assert readings[0].probability == pytest.approx(best.probability, rel=1e-3)
    chances = [reading.probability for reading in readings]
    assert chances == sorted(chances, reverse=True) and sum(chances) <= 1.001


@pytest.mark.parametrize("text", TEXTS)
def test_every_reading_keeps_any_pin_and_asks_nothing_about_it(text):
    random, words = Random(0), split_words(text)
    for label in CHOICES:
        first = random.randrange(len(words))
        pinned = words[first : first + random.randint(1, 4)]
        pin = Span(pinned[0][0], pinned[-1][1], label)
        advice = advise(text, [], [pin], decode=True)
        for spans in (advice.spans, *(each.spans for each in advice.alternatives)):
            assert set(labels_of(pinned, checked_spans(text, spans))) == {label}
        assert all(each.end <= pin.start or pin.end <= each.start for each in advice.questions)


@pytest.mark.parametrize("text", ["", " — ", "word " * 2000])
def test_a_text_with_no_words_or_too_many_keeps_its_spans(text):
    assert advise(text, [], [], decode=True).spans == ()


@pytest.mark.parametrize(
    ("text", "word", "halves"),
    [
        ("A. 2019. [13] Quist, H.", "Quist", ("A. 2019.", "Quist, H.")),
        ("A. 2019. [13] Quist, H.", "13", ("A. 2019.", "Quist, H.")),
        ("A. 2019. 13. Quist, H.", "13", ("A. 2019.", "Quist, H.")),
        ("A, p. 12. Quist, H.", "Quist", ("A, p. 12.", "Quist, H.")),
        ("A. 3 Rivers Trust", "3", ("A.", "3 Rivers Trust")),
        ("2020年．『雨の日』", "雨", ("2020年．", "『雨の日』")),
    ],
)
def test_split_text(text, word, halves):
    assert cutting.split_text(text, text.index(word)) == halves


def test_boxes_are_split_between_lines_or_within_one():
    top, bottom = Box(0, 0, 0, 100, 10), Box(0, 0, 10, 100, 20)
    assert cutting.split_boxes([top, bottom], [40, 40], 38) == ([top], [bottom])
    assert cutting.split_boxes([top, bottom], [40, 40], 10) == (
        [top, bottom._replace(x1=75)],
        [bottom._replace(x0=75)],
    )
    upright = Box(0, 0, 0, 10, 100)
    assert cutting.split_boxes([upright], [40], 20) == ([upright._replace(y1=50)], [upright._replace(y0=50)])


def test_moved_spans_stay_valid_whatever_is_retyped():
    random, old = Random(0), TEXTS[0]
    spans = [Span(*word, "title") for word in split_words(old)]
    for _ in range(200):
        start = random.randrange(len(old))
        new = old[:start] + "𠮷 o" * random.randrange(3) + old[start + random.randrange(20) :]
        assert len(checked_spans(new, cutting.moved(spans, old, new))) >= len(spans) - 7
