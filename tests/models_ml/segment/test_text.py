import random
import textwrap

import pytest

from models_ml.documents import Notice, UnreadableError
from models_ml.pdf.limits import MAX_TEXT_CHARACTERS
from models_ml.segment.text import segment_text
from tests.models_ml.typeset import JAPANESE_REFERENCES, references

WANTED = references(12)
SHORT = ["Abara, K. Rivers. Oslo, 1990.", "van Dam, P. Dikes. Delft, 1984.", "Water Board. Annual report"]


def texts(text):
    return [reference.text for reference in segment_text(text).references]


@pytest.mark.parametrize("wanted", [WANTED, WANTED[:1], SHORT, JAPANESE_REFERENCES])
@pytest.mark.parametrize("separator", ["\n", "\r\n", "\r", "\n\n", " \t\n  "])
def test_one_on_each_line(wanted, separator):
    assert texts("\ufeffReferences" + separator + separator.join(wanted) + separator) == wanted


@pytest.mark.parametrize("marker", ["[{}] ", "{}. ", "{})\t", "（{}）", "• ", ""])
@pytest.mark.parametrize(("indent", "separator"), [("", "\n"), ("    ", "\n"), ("", "\n\n")])
@pytest.mark.parametrize("width", [50, 72, 400])
def test_wrapped(marker, indent, separator, width):
    entries = (
        textwrap.fill(marker.format(number) + text, width, subsequent_indent=indent, break_on_hyphens=False)
        for number, text in enumerate(WANTED, 1)
    )
    assert texts(separator.join(entries)) == WANTED


def test_a_wrapped_year_is_not_taken_for_a_number():
    text = "1. Abara K. Rivers. Oslo;\n1990. p. 4.\n2. Gupta L. Deltas. Pune; 2001.\n4. Haddad M. Dams. 1999."
    assert texts(text)[0] == "Abara K. Rivers. Oslo; 1990. p. 4."
    assert segment_text(text).warnings == (Notice("numbering_gap", "3"),)


def test_control_characters_do_not_hide_a_number():
    assert texts(f"\x1b[32m1. {SHORT[0]}\x1b[0m\n\ufeff2. {SHORT[1]}\0") == SHORT[:2]


def test_no_text_is_no_list():
    assert segment_text(" \n\n").warnings == (Notice("no_list", ""),)


def test_the_limit():
    with pytest.raises(UnreadableError, match="limit"):
        segment_text("a" * (MAX_TEXT_CHARACTERS + 1))


def test_no_word_is_lost_from_any_text():
    rng = random.Random(0)
    parts = [
        "word",
        "word",
        "\n",
        "\n",
        "\n\n",
        "  ",
        "1. ",
        "2. ",
        "[3] ",
        "-",
        "（",
        "語",
        "http://",
        "\t",
        "1999",
    ]
    for _ in range(300):
        text = "".join(rng.choices(parts, k=rng.randint(1, 40)))
        found = segment_text(text).references
        assert sum(reference.text.count("word") for reference in found) == text.count("word")
        assert all(0 <= reference.confidence <= 1 for reference in found)
