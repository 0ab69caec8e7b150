"""The Python API, on the shipped models."""

import json
import subprocess
import sys
from itertools import count, islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models_ml import pipeline
from models_ml.documents import FoundReference
from models_ml.records import DEFAULT_THRESHOLD
from models_ml.spans import Span, checked_spans
from models_ml.tag.words import split_words

ENGLISH = "Harte J, Okuda M. Efficient filters for tidal records. J Coast Res. 2016;32(4):811-820."
JAPANESE = "𠮷田花子，森太郎：潮流計測の自動化に関する研究，土木学会論文集，Vol.71，No.2，pp.15-24（2015）．"
BOOK = "Lund, P. (1999). The shape of harbours. Oxford: Oxford University Press."


def one(text):
    [reference] = pipeline.parse([text])
    return reference


def fields(text):
    return {label: text[start:end] for start, end, label in one(text).spans}


def test_an_english_reference():
    assert fields(ENGLISH) == {
        "author": "Harte J, Okuda M",
        "title": "Efficient filters for tidal records",
        "journal": "J Coast Res",
        "year": "2016",
        "volume": "32",
        "number": "4",
        "page": "811-820",
    }
    assert one(ENGLISH).confidence >= DEFAULT_THRESHOLD


def test_a_japanese_reference():
    assert fields(JAPANESE) == {
        "author": "𠮷田花子，森太郎",
        "title": "潮流計測の自動化に関する研究",
        "journal": "土木学会論文集",
        "volume": "71",
        "number": "2",
        "page": "15-24",
        "year": "2015",
    }


def test_era_years_and_kanji_numerals():
    csl = one("北川正夫「近世の港と廻船」（『日本史研究』第三二巻第四号、平成十五年）").csl
    assert (csl["issued"], csl["volume"], csl["issue"]) == ({"date-parts": [[2003]]}, "32", "4")


@pytest.mark.parametrize(
    "text",
    [
        f"[12] {ENGLISH}",
        f"  7. {ENGLISH}\t",
        ENGLISH.replace("ffi", "\ufb03").replace("fil", "\ufb01l"),
        ENGLISH.replace(" ", "\u00a0"),
        ENGLISH.replace(" ", "  ").replace("-", "\u2011"),
        ENGLISH.replace("2016;32(4):", "２０１６；３２（４）："),
        ENGLISH.replace("records", "rec\u00adords"),
    ],
)
def test_text_as_pdfs_give_it_makes_the_same_record(text):
    assert one(text).csl | {"id": ""} == one(ENGLISH).csl | {"id": ""}


def test_a_reference_longer_than_the_window_is_tagged_whole():
    families = ["Abbott", "Brandt", "Castillo", "Dubois", "Eriksen", "Fujita", "Gupta"]
    authors = ", ".join(f"{chr(65 + n % 26)}. {families[n % 7]}" for n in range(300))
    csl = one(f"{authors}, “A search for tidal waves,” Phys. Rev. D, vol. 93, no. 4, pp. 12–40, 2016.").csl
    assert (len(csl["author"]), csl["title"], csl["page"]) == (300, "A search for tidal waves", "12-40")


@pytest.mark.parametrize(
    "text",
    [
        "",
        " – ",
        "The samples were dried overnight and weighed on the following morning.",
        "Table 3. Mean rainfall by station and month",
        "Acknowledgements",
        "本章では，提案手法の有効性を実験によって確かめる．",
        f"{ENGLISH} {BOOK}",
        f"{BOOK} {BOOK}",
        f"{JAPANESE} {JAPANESE}",
        "of tidal records. J Coast Res. 2016;32(4):811-820.",
        "Иванов И.И. Приливы северных морей. Океанология. 2016;32(4):811-820.",
        "김민수, 이지은. 조석 기록의 분석. 한국해양학회지. 2016;32(4):811-820.",
        "Παππάς Γ. Οι παλίρροιες του Αιγαίου. Θάλασσα. 2016;32(4):811-820.",
        ENGLISH.replace("tidal", "ti\ufffdal"),
    ],
)
def test_what_is_not_one_readable_reference_is_flagged(text):
    assert one(text).confidence < DEFAULT_THRESHOLD


def test_a_text_past_the_limit_is_flagged_and_spoils_no_other():
    long, plain = pipeline.parse(["a " * pipeline.LONGEST_REFERENCE, ENGLISH])
    assert long.confidence == 0
    assert "too_long" in [doubt.kind for doubt in long.doubts]
    assert plain.spans == one(ENGLISH).spans


def test_a_result_does_not_depend_on_its_batch():
    texts = [ENGLISH, JAPANESE, BOOK, "Tides, 4, Lund and more, 12", "Moons, 7, Berg and less, 31"]
    for text, together in zip(texts, pipeline.parse(texts), strict=True):
        assert together.spans == one(text).spans
        assert together.confidence == pytest.approx(one(text).confidence, abs=2e-3)


def test_parsing_is_lazy():
    endless = (f"{ENGLISH} {n}" for n in count())
    assert len(list(islice(pipeline.parse(endless), 3))) == 3


def test_only_a_list_repeats_authors():
    texts = [BOOK, "", "———. (2004). Harbours again. London: Routledge."]
    assert list(pipeline.parse(texts, as_list=True))[2].csl["author"] == [{"family": "Lund", "given": "P."}]
    assert "author" not in list(pipeline.parse(texts))[2].csl


def test_authors_taken_from_a_doubtful_reference_are_doubtful():
    repeat = "———. (2004). Harbours again. London: Routledge."
    found = [
        FoundReference(text, (), sure) for text, sure in [(BOOK, 0.4), (repeat, 1), (repeat, 1), (BOOK, 1)]
    ]
    flagged = [reference.confidence < DEFAULT_THRESHOLD for reference in pipeline.parse_found(found)]
    assert flagged == [True, True, True, False]


def test_an_unsure_boundary_lowers_the_confidence():
    [reference] = pipeline.parse_found([FoundReference(ENGLISH, (), 0.5)])
    assert reference.confidence == pytest.approx(one(ENGLISH).confidence / 2)
    assert [doubt.kind for doubt in reference.doubts] == ["boundary"]


def test_readings_are_distinct_and_best_first():
    found = pipeline.readings(ENGLISH, count=4)
    shares = [reading.probability for reading in found]
    assert found[0].spans == one(ENGLISH).spans
    assert len({reading.spans for reading in found}) == 4
    assert shares == sorted(shares, reverse=True) and sum(shares) <= 1.0001


def test_the_rest_is_decoded_around_a_fixed_span():
    start = BOOK.index("The shape")
    fixed = Span(start, start + len("The shape"), "series")
    best = pipeline.readings(BOOK, fixed=[fixed])[0]
    assert fixed in best.spans
    assert Span(0, 7, "author") in best.spans


PIECES = [
    *"()[]「」『』“”\"'.,:;?-—/ \u3000\u0301\u200b\ud800",
    "Lund",
    "2016",
    "𠮷",
    "年",
    "ｶﾞ",
    "㍻",
    "ﬁ",
    "²",
    "İ",
    "😀",
]
texts = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=40).map("".join)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(texts)
def test_offsets_refer_to_the_text_as_given(text):
    reference = one(text)
    assert reference.text == text
    assert checked_spans(text, reference.spans) == reference.spans
    assert [word[:2] for word in reference.words] == split_words(text)
    assert all(0 <= p <= 1 for p in [reference.confidence, *(word.probability for word in reference.words)])
    json.dumps(reference.csl, allow_nan=False)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(texts, st.sets(st.integers(0, 60), max_size=6))
def test_every_reading_keeps_the_fixed_spans(text, cuts):
    cuts = sorted(cut for cut in cuts if cut <= len(text))
    fixed = [Span(start, end, "title") for start, end in zip(cuts[::2], cuts[1::2], strict=False)]
    found = pipeline.readings(text, fixed=fixed, count=3)
    assert found
    for reading in found:
        assert set(fixed) <= set(checked_spans(text, reading.spans))
        assert 0 <= reading.probability <= 1


def test_parsing_needs_neither_django_nor_torch():
    script = (
        "import sys; from models_ml.pipeline import parse; list(parse(['No reference']));"
        "print({'django', 'celery', 'torch', 'transformers'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
