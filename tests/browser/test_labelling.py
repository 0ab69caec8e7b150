"""Selecting and labelling, by keys and by mouse."""

import json

import pytest
from playwright.sync_api import expect

from models_ml.evaluation.words import is_right
from models_ml.spans import checked_spans
from tests.annotation.data import item_data, spans
from tests.browser.librarian import mend
from tests.browser.steps import (
    clear_labels,
    decide,
    drag,
    fields,
    press,
    review,
    select,
    selected,
    settle,
    shown,
)

JAPANESE = "𠮷田健一「葛\U000e0100城の<b>雨</b>」『𩸽研究』#巻，2020年．"
ENGLISH = "Quist, H. (2008a). A short history of the bookmark. Edinburgh: Larkfield Press, #."
UNTIDY = "Wrenfield, O. Notes on Shelving # repr. Dovecote 1990 ch. 4 Dog-ears"
OTHER = "Tarrow, I. (2019). Counting to #. Leeds: Marrow."


@pytest.fixture
def blank(aoi, paste):
    """Opens a reference with every word pinned to no field, so that the model has no say."""

    def blank(text):
        review(aoi, paste(text, OTHER), 1)
        clear_labels(aoi)
        return shown(aoi)

    return blank


def exported(served, text):
    rows = map(json.loads, served.run("export", "--format=training").stdout.splitlines())
    return next(row["spans"] for row in rows if row["text"] == text)


def test_japanese_goes_down_to_one_character_with_offsets_in_code_points(aoi, blank, served):
    text = blank(JAPANESE)
    assert "<b>雨</b>" in text and not aoi.locator(".editor b").count()
    press(aoi, "Home")
    assert selected(aoi) == "𠮷田健一"
    press(aoi, "a q ArrowRight ArrowRight t")
    select(aoi, "𩸽研")
    press(aoi, "j")
    assert fields(aoi) == [("author", "𠮷田健一"), ("title", "葛\U000e0100"), ("journal", "𩸽研")]
    decide(aoi)
    assert exported(served, text) == [[0, 4, "author"], [5, 7, "title"], [19, 21, "journal"]]


def test_fields_grow_split_and_are_undone(aoi, blank):
    text = blank(ENGLISH)
    select(aoi, "A short hist")
    press(aoi, "t ArrowRight t")
    assert fields(aoi) == [("title", "A short history of")]
    press(aoi, "Shift+End Shift+ArrowLeft t")
    select(aoi, "Edinburgh")
    press(aoi, "l . u")
    split = [
        ("title", "A short history of the bookmark"),
        ("location", "Edinburgh"),
        ("publisher", "Larkfield Press"),
    ]
    assert fields(aoi) == split
    press(aoi, "ArrowUp ArrowUp Backspace")
    assert fields(aoi) == split[1:]
    press(aoi, "z")
    assert fields(aoi) == split

    aoi.get_by_role("button", name="By character").click()
    drag(aoi, text.index("2008"), text.index("08a"))
    aoi.get_by_role("button", name="Y Year").click()
    assert fields(aoi)[0] == ("year", "200")
    aoi.locator(".editor [data-label=publisher] .caption").click()
    assert selected(aoi) == "Larkfield Press"


def test_alt_and_the_arrows_move_a_boundary(aoi, blank):
    blank(ENGLISH)
    select(aoi, "of the bookmark")
    press(aoi, "s")
    select(aoi, "short history")
    press(aoi, "t Alt+ArrowRight")
    assert fields(aoi) == [("title", "short history of"), ("series", "the bookmark")]
    press(aoi, "Alt+ArrowLeft Alt+ArrowLeft Alt+Shift+ArrowLeft")
    assert fields(aoi) == [("title", "A short"), ("series", "history of the bookmark")]


def test_tab_visits_the_doubts_a_digit_takes_a_reading_and_escape_lets_the_keyboard_out(aoi, paste):
    text = review(aoi, paste(UNTIDY, OTHER), 1)
    data, before = item_data(aoi.content()), fields(aoi)
    doubts = [text[start:end] for start, end in data["stops"]]
    for expected in [*doubts, doubts[0]]:
        assert selected(aoi) == expected
        press(aoi, "Tab")
    expect(aoi.locator(".why")).to_contain_text(" or ")

    [start, end, _], *_ = data["alternatives"][1]["changes"]
    expect(aoi.locator("[data-key='2'] mark").first).to_contain_text(text[start:end][:20])
    press(aoi, "2")
    assert fields(aoi) == [(label, text[start:end]) for start, end, label in data["alternatives"][1]["spans"]]
    press(aoi, "z")
    assert fields(aoi) == before

    press(aoi, "Escape Tab")
    expect(aoi.get_by_label("Kind of work")).to_be_focused()
    press(aoi, "Escape ?")
    expect(aoi.get_by_role("dialog")).to_contain_text("The next doubt")
    press(aoi, "t Escape")
    expect(aoi.locator(".editor")).to_be_focused()
    assert fields(aoi) == before


def test_the_rest_is_decoded_again_around_an_edit(aoi, paste):
    review(aoi, paste(ENGLISH, OTHER), 1)
    select(aoi, "Edinburgh: Larkfield")
    with aoi.expect_response(lambda response: "/preview/" in response.url) as answer:
        press(aoi, "t")
    text = shown(aoi)
    assert "decode=true" in answer.value.request.post_data
    assert fields(aoi) == [(label, text[start:end]) for start, end, label in answer.value.json()["spans"]]
    assert any(label == "title" and "Edinburgh: Larkfield" in value for label, value in fields(aoi))


@pytest.mark.parametrize(
    ("pattern", "gold"),
    [
        (UNTIDY, {"editor": "Wrenfield, O", "series": "Notes on", "day": "1990", "title": "Dog-ears"}),
        ("月見里宗介雨宿り考やなせ復刊#郷土の会", {"editor": "月見里", "series": "宿り", "location": "郷土"}),
    ],
)
def test_the_simulated_librarians_keys_work_in_the_browser(aoi, paste, served, pattern, gold):
    text = review(aoi, paste(pattern, OTHER), 1)
    start = checked_spans(text, item_data(aoi.content())["states"][0]["spans"])
    *keys, last = mend(text, spans(text, **gold), start)
    press(aoi, " ".join(keys))
    decide(aoi, last)
    assert is_right(text, spans(text, **gold), exported(served, text))


def test_names_the_kind_and_values_are_typed_with_the_shortcuts_off(aoi, blank, served):
    blank(JAPANESE)
    url = aoi.url
    press(aoi, "Home a =")
    name = aoi.locator("#record").get_by_label("Author")
    expect(name).to_be_focused()
    name.fill("𠮷田健、一")
    aoi.get_by_label("Kind of work").select_option("thesis")
    press(aoi, "Escape")
    aoi.get_by_text("Add a field").click()
    aoi.locator("#record").get_by_role("button", name="Publisher").click()
    expect(aoi.locator("#record").get_by_label("Publisher")).to_be_focused()
    aoi.keyboard.type("talk 1/2-")
    composer = aoi.context.new_cdp_session(aoi)
    composer.send("Input.imeSetComposition", {"text": "ほん", "selectionStart": 2, "selectionEnd": 2})
    composer.send(
        "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
    )
    composer.send("Input.insertText", {"text": "本"})
    expect(aoi.locator("#record").get_by_label("Publisher")).to_be_focused()
    press(aoi, "Enter ArrowRight t")
    assert [label for label, _ in fields(aoi)] == ["author", "title"]
    aoi.locator(".editor").dispatch_event("keydown", {"key": "Backspace", "isComposing": True})
    assert len(fields(aoi)) == 2
    decide(aoi)

    [record] = [
        each for each in json.loads(served.run("export", "--format=csl-json").stdout) if "talk" in str(each)
    ]
    assert (record["type"], record["publisher"]) == ("thesis", "talk 1/2-本")
    assert record["author"] == [{"family": "𠮷田健", "given": "一"}]
    aoi.goto(url)
    settle(aoi)
    aoi.locator(".typed", has_text="Publisher").get_by_role("button", name="Follow the labels").click()
    expect(aoi.locator("#record").get_by_label("Publisher")).to_have_count(0)


RANDOM_EDITS = """async string => {
    const { Text } = await import("/static/js/review/text.js");
    const { relabel } = await import("/static/js/review/spans.js");
    const text = new Text(string), labels = ["author", "title", "doi", ""], steps = [];
    let seed = 1, spans = [];
    const pick = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
    while (steps.length < 1000) {
        const ends = [...pick(text.visible), ...pick(text.visible)], label = pick(labels);
        const range = [Math.min(...ends), Math.max(...ends)];
        steps.push([range, label, (spans = relabel(text, spans, range, label))]);
    }
    return steps;
}"""


def test_any_edit_gives_valid_spans_and_relabels_exactly_the_selected_letters(page, served):
    page.goto(served.url)
    text = JAPANESE + ENGLISH
    expected = {offset: "" for offset, character in enumerate(text) if character.isalnum()}
    for (start, end), label, rows in page.evaluate(RANDOM_EDITS, text):
        expected |= {offset: label for offset in range(start, end) if offset in expected}
        labels = {offset: span.label for span in checked_spans(text, rows) for offset in range(*span[:2])}
        assert {offset: labels.get(offset, "") for offset in expected} == expected
