import json
import re

import pytest
from playwright.sync_api import expect

from models_ml.spans import checked_spans
from tests.browser.steps import clear_labels, create_admin, drag, fields, press, sign_in
from tests.stacks import Library

JAPANESE = "𠮷田健一「葛\U000e0100城の<b>雨</b>」『𩸽研究』14巻，2020年．"
ENGLISH = "Quist, H. (2008a). A short history of the bookmark. Edinburgh: Larkfield Press."


@pytest.fixture(scope="module")
def served(chromium, tmp_path_factory):
    with Library(tmp_path_factory.mktemp("review")) as library, chromium.new_page(locale="en-GB") as page:
        create_admin(page, library.serve())
        yield library


@pytest.fixture
def review(page, served, request):
    """Paste a reference as a list of its own, and open it with no labels."""

    def review(text):
        sign_in(page, served)
        page.get_by_role("link", name="Paste a list").click()
        page.get_by_label("References").fill(
            f"[1] {text}\n[2] Tarrow, I. (2019). {request.node.name}. Leeds."
        )
        page.get_by_role("button", name="Add the list").click()
        page.locator("#reference-1 a").click()
        expect(page.locator(".editor")).to_have_js_property("textContent", text)
        clear_labels(page)

    return review


def saved(page):
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#reference-1")).to_contain_text("Reviewed")
    return page.locator("#reference-1 .field").all_text_contents()


def test_japanese_is_selected_by_the_character_with_offsets_in_code_points(page, review, served):
    review(JAPANESE)
    press(page, "Home Shift+ArrowRight Shift+ArrowRight Shift+ArrowRight a")
    press(page, "ArrowRight ArrowRight t")
    drag(page, JAPANESE.index("𩸽"), JAPANESE.index("究"))
    press(page, "j")
    assert saved(page) == ["𠮷田健一", "葛\U000e0100", "𩸽研究"]
    rows = map(json.loads, served.run("export", "--format=training").stdout.splitlines())
    spans = [[0, 4, "author"], [5, 7, "title"], [19, 22, "journal"]]
    assert (JAPANESE, spans) in [(row["text"], row["spans"]) for row in rows]


def test_fields_grow_split_and_are_undone(page, review):
    review(ENGLISH)
    drag(page, ENGLISH.index("A short"), ENGLISH.index("history"))
    press(page, "t ArrowRight t")
    assert fields(page) == [("title", "A short history of")]
    press(page, "Shift+End t")
    drag(page, ENGLISH.index("Edinburgh"), ENGLISH.index(":"))
    press(page, "l ArrowDown u")
    split = [
        ("title", "A short history of the bookmark"),
        ("location", "Edinburgh"),
        ("publisher", "Larkfield Press"),
    ]
    assert fields(page) == split
    press(page, "ArrowUp ArrowUp Backspace z")
    assert fields(page) == split

    press(page, "q")
    drag(page, ENGLISH.index("2008"), ENGLISH.index("8a"))
    press(page, "y")
    assert saved(page)[0] == "2008"


def test_a_name_is_typed_over_and_outlasts_relabelling(page, review):
    review(JAPANESE)
    drag(page, 0, 3)
    press(page, "a")
    name = page.locator("#record").get_by_label("Author")
    expect(name).to_have_value(re.compile(r"^𠮷\W*田\W*健\W*一$"))
    name.fill("𠮷田健、一")
    press(page, "Escape ArrowRight ArrowRight t")
    expect(page.locator("#record")).to_contain_text("Title葛")
    saved(page)
    page.locator("#reference-1 a").click()
    expect(name).to_have_value("𠮷田健, 一")


RANDOM_EDITS = """async string => {
    const { Text } = await import("/static/js/review/text.js");
    const { relabel } = await import("/static/js/review/spans.js");
    const text = new Text(string, []), labels = ["author", "title", "doi", ""], steps = [];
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


def test_a_stale_save_keeps_the_edit_and_shows_the_other(page, review):
    review(ENGLISH)
    other = page.context.new_page()
    other.goto(page.url)
    clear_labels(other)
    press(other, "Home e")
    assert saved(other) == ["Quist"]

    press(page, "Home a Enter")
    expect(page.locator(".notice [data-label=editor]")).to_have_text("Quist")
    assert fields(page) == [("author", "Quist")]
    page.get_by_role("button", name="Accept").click()
    expect(page.locator("#reference-1 [data-label=author]")).to_have_text("Quist")


def test_an_edit_outlasts_a_dropped_connection_and_an_expired_login(page, review, served):
    review(ENGLISH)
    page.context.set_offline(True)
    press(page, "Home a Enter")
    expect(page.get_by_text("The server did not answer")).to_be_visible()
    page.context.set_offline(False)
    page.context.clear_cookies()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("You have been signed out")).to_be_visible()
    sign_in(page.context.new_page(), served)
    assert saved(page) == ["Quist"]


def test_the_samples_come_and_go_in_japanese(page, served):
    sign_in(page, served)
    page.get_by_role("button", name="日本語").click()
    page.get_by_role("button", name="サンプルを試す").click()
    expect(page.locator("tr[data-status=done]", has_text="sample-")).to_have_count(2)
    page.get_by_role("button", name="サンプルを削除").click()
    expect(page.locator("tr", has_text="sample-")).to_have_count(0)
