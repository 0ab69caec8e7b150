import json
import re

import pytest

from annotation.models import Action, Correction, Prediction
from annotation.services.tagging import REASONS
from annotation.wording.doubts import DOUBTS
from annotation.wording.labels import GROUPS
from models_ml.labels import LABELS
from models_ml.normalize.doubts import FACTORS
from tests.annotation.data import decide, doubt, download, fresh, item_data, save, spans, undo
from tests.stacks import ROOT


def preview(browser, reference, rows, pins=None, typed=(), **values):
    draft = json.dumps({"spans": rows, "pins": pins, "typed": dict(typed)})
    return browser.post(f"/references/{reference.pk}/preview/", {"draft": draft, **values}).json()


def test_corrections_are_appended_with_who_and_what_was_shown(browser, librarian, references):
    save(browser, references[2], title="雨の日")
    save(browser, fresh(references[2]), author="𠮷田健一", title="図書館")
    librarian.delete()

    earlier, later = Correction.objects.order_by("revision")
    assert (earlier.spans, later.spans) == ([[5, 8, "title"]], [[0, 4, "author"], [9, 12, "title"]])
    assert (later.username, later.prediction) == ("librarian", references[2].prediction)
    for row in (earlier, later.prediction, later.action):
        with pytest.raises(TypeError):
            row.save()


def test_a_decision_that_is_sent_twice_counts_once(browser, references):
    first = decide(browser, references[0])
    assert decide(browser, references[0], token=first.token).status_code == 200
    assert (Correction.objects.count(), Action.objects.get().kind) == (1, "accept")


def test_a_stale_save_is_refused_and_shows_both_versions(browser, colleague, references):
    reference = references[0]
    save(colleague, reference, title="Counting")
    response = save(browser, reference, title="comes back")
    assert response.status_code == 409
    item = response.json()["item"]
    assert 'data-name="Title">Counting</span>' in item and "Saved by colleague" in item
    assert item_data(item)["states"][-1]["spans"] == spans(reference.text, title="comes back")
    assert download(browser)[0]["title"] == "Counting"


@pytest.mark.parametrize(
    "draft",
    [
        "",
        "{",
        "[1]",
        '{"spans": {}, "pins": null, "typed": {}}',
        '{"spans": [[0, 999, "title"]], "pins": null, "typed": {}}',
        '{"spans": [[0, 3, "day"], [2, 4, "year"]], "pins": null, "typed": {}}',
        '{"spans": [], "pins": [[0, 2, "x"]], "typed": {}}',
        '{"spans": [], "pins": 7, "typed": {}}',
        '{"spans": [], "pins": null, "typed": {"title": 7}}',
    ],
)
def test_a_malformed_draft_is_refused(browser, references, draft):
    assert decide(browser, references[0], draft=draft).status_code == 400
    assert browser.post(f"/references/{references[0].pk}/preview/", {"draft": draft}).status_code == 400
    assert not Correction.objects.exists()


def test_the_preview_decodes_around_a_pin_and_saves_nothing(browser, references):
    pins = spans(references[0].text, series="Shelf Studies")
    answer = preview(browser, references[0], [], pins, decode="true")
    assert pins[0] in answer["spans"] and len(answer["spans"]) > 3
    assert re.search('name="collection-title"[^>]*>Shelf Studies<', answer["record"])
    assert not Correction.objects.exists()


def test_a_wrong_label_is_questioned_and_the_best_reading_is_offered(browser, references):
    rows = [
        [start, end, "day" if label == "year" else label]
        for start, end, label in references[0].prediction.spans
    ]
    answer = preview(browser, references[0], rows, [])
    assert "Day or year?" in answer["advice"]
    assert answer["stops"][0] == [12, 16]
    assert answer["alternatives"][0]["changes"] == [[12, 16, "year"]]


def test_a_reviewed_reference_is_not_read_again_by_the_model(browser, references):
    save(browser, references[0], title="Counting")
    data = item_data(browser.get(references[0].get_absolute_url()).text)
    assert data["states"] == [
        {"spans": spans(references[0].text, title="Counting"), "pins": None, "typed": {}}
    ]
    assert data["alternatives"] == []


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("type", "thesis", "thesis"),
        ("author", "Tarrow I\r\n𠮷田、健一", [{"literal": "Tarrow I"}, {"family": "𠮷田", "given": "健一"}]),
        ("title", "Counting <b>up</b>", "Counting <b>up</b>"),
        ("title", " ", None),
        ("issued", "２０１９年３月", {"date-parts": [[2019, 3]]}),
        ("issued", "2019-03-31 / 2020", {"date-parts": [[2019, 3, 31], [2020]]}),
        ("issued", "in press", {"literal": "in press"}),
        ("DOI", "https://doi.org/10.5555/a%3Cb", "10.5555/a<b"),
    ],
)
def test_a_typed_value_goes_into_the_record_and_survives_another_save(browser, references, key, typed, value):
    save(browser, references[0], {key: typed}, author="Tarrow, I", title="Counting")
    assert download(browser)[0].get(key) == value
    [state] = item_data(browser.get(references[0].get_absolute_url()).text)["states"]
    decide(browser, fresh(references[0]), rows=state["spans"], typed=state["typed"])
    assert download(browser)[0].get(key) == value
    assert Action.objects.latest("pk").kind == "accept"


@pytest.mark.parametrize("typed", [{"issued": "2019-13"}, {"DOI": "soon"}, {"type": "poem"}, {"id": "x"}])
def test_an_impossible_value_comes_back_to_be_mended(browser, references, typed):
    response = save(browser, references[0], typed)
    assert response.status_code == 409
    assert item_data(response.json()["item"])["states"][-1]["typed"] == typed
    assert not Correction.objects.exists()


def test_undo_appends_and_goes_back_one_decision_at_a_time(browser, references):
    reference = references[0]
    doubt(reference)
    first = save(browser, reference, title="Counting")
    second = save(browser, fresh(reference), title="comes back")
    assert undo(browser, first).status_code == 409
    for _ in range(2):
        assert item_data(undo(browser, second).json()["item"])["id"] == reference.pk
        assert download(browser)[0]["title"] == "Counting"
    browser.post(f"/decisions/{Action.objects.get(token=first.token).pk}/undo/")
    assert list(browser.get("/review/").context["page"]) == [reference]
    assert download(browser, "training") == []
    origins = Correction.objects.order_by("revision").values_list("origin", flat=True)
    assert list(origins) == ["review", "review", "undo", "undo"]
    assert browser.get(f"/references/{reference.pk}/history/").text.count("<b>Undone</b>") == 2
    assert save(browser, reference).status_code == 409  # it looks as it did, yet things have happened


def test_only_ones_own_decisions_are_listed_and_undone(browser, colleague, references):
    mine = save(browser, references[0])
    assert colleague.get("/decisions/").context["rows"] == []
    assert undo(colleague, mine).status_code == 409
    assert colleague.post(f"/decisions/{Action.objects.get().pk}/undo/").status_code == 404
    assert fresh(references[0]).correction


def test_doubts_are_put_in_plain_words_even_of_an_unknown_kind(browser, references):
    doubt(references[0])
    Prediction.objects.update(doubts=[["boundary", 0, 74, 0.2], ["kind_to_come", 0, 6, 0.5]])
    page = browser.get(references[0].get_absolute_url()).text
    assert "start or end in the wrong place" in page
    assert "does not look as it should" in page
    assert "kind_to_come" not in page
    answer = preview(browser, references[0], spans(references[0].text, year="Shelf"), [])
    assert "does not look like a year" in answer["advice"]


def test_every_kind_of_doubt_has_its_words():
    source = "".join(path.read_text() for path in (ROOT / "models_ml").rglob("*.py"))
    kinds = {*FACTORS, *re.findall(r'(?:Doubt\(|_doubted\(reference, )"(\w+)"', source)}
    assert kinds | REASONS.keys() <= DOUBTS.keys()


def test_html_in_a_reference_stays_text(browser, read):
    [reference] = read("Tarrow, I. (2019). On </textarea><img src=x> in titles. Shelf Studies, 7, 1-2.")
    doubt(reference)
    browser.post(f"/references/{reference.pk}/note/", {"text": "<img src=x>"})
    url = reference.get_absolute_url()
    pages = [browser.get(path).text for path in ("/review/", url, reference.document.get_absolute_url())]
    pages.append(save(browser, reference, title="<img src=x>").json()["said"])
    pages += [
        browser.get(path).text for path in (url, f"{url}history/", "/decisions/", "/search/?q=<img src=x>")
    ]
    assert all("Tarrow" in page and "<img src=x>" not in page for page in pages)


def test_every_label_has_a_key_of_its_own():
    labels = [label for _, group in GROUPS for label in group]
    assert sorted(label.code for label in labels) == sorted(LABELS)
    assert len({label.key for label in labels} - set("kqz")) == len(LABELS)
