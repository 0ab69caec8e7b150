import json

import pytest

from annotation.models import Correction, Prediction
from annotation.wording.labels import GROUPS
from models_ml.labels import LABELS
from tests.annotation.data import doubt, download, save, spans


def queued(browser):
    return list(browser.get("/review/").context["page"])


def test_the_queue_holds_only_what_is_below_the_threshold_least_confident_first(client, admin, references):
    client.force_login(admin)
    for reference, confidence in zip(references, (0.6, 0.8, 0.3), strict=True):
        doubt(reference, confidence)
    for threshold, expected in [(0.81, [2, 0, 1]), (0.8, [2, 0]), (0, [])]:
        client.post("/threshold/", {"value": threshold})
        assert queued(client) == [references[index] for index in expected]


@pytest.mark.parametrize("value", ["90", "-1", "nan", ""])
def test_a_threshold_outside_0_to_1_is_refused(client, admin, value):
    client.force_login(admin)
    assert client.post("/threshold/", {"value": value}).context["form"].errors


def test_saving_leads_on_and_a_skipped_reference_comes_round_again(browser, references):
    first, second, third = references
    for reference in references:
        doubt(reference)
    assert browser.get("/review/start/").url == first.get_absolute_url()
    assert save(browser, second).url == third.get_absolute_url()
    assert save(browser, third).url == first.get_absolute_url()
    assert save(browser, first).url == "/review/"
    assert queued(browser) == []


def test_corrections_are_appended_with_who_and_what_was_shown(browser, librarian, references):
    reference = references[2]
    predicted = reference.prediction.spans
    save(browser, reference, title="雨の日")
    reference.refresh_from_db()
    save(browser, reference, author="𠮷田健一", title="図書館")
    librarian.delete()

    earlier, later = Correction.objects.order_by("revision")
    assert (earlier.spans, later.spans) == ([[5, 8, "title"]], [[0, 4, "author"], [9, 12, "title"]])
    assert (later.username, later.prediction.spans) == ("librarian", predicted)
    for row in (earlier, later.prediction):
        with pytest.raises(TypeError):
            row.save()


def test_a_stale_save_is_refused_and_shows_both_versions(browser, references):
    reference = references[0]
    save(browser, reference, title="Counting")
    response = save(browser, reference, title="comes back")
    assert response.status_code == 409
    assert 'data-name="Title">Counting</span>' in response.text
    assert json.loads(response.context["editor"])["spans"] == spans(reference.text, title="comes back")
    assert download(browser)[0]["title"] == "Counting"


@pytest.mark.parametrize(
    "rows", ["", "{", "{}", "[1]", '[[0, 999, "title"]]', '[[0, 2, "x"]]', '[[0, 3, "day"], [2, 4, "year"]]']
)
def test_bad_spans_are_refused(browser, references, rows):
    form = {"spans": rows, "revision": 0, "prediction": references[0].prediction_id}
    assert browser.post(references[0].get_absolute_url(), form).status_code == 400
    assert not Correction.objects.exists()


def test_the_preview_shows_the_record_and_saves_nothing(browser, references):
    form = {"spans": json.dumps([[5, 8, "title"]]), "revision": 0, "prediction": 0}
    assert ">雨の日</dd>" in browser.post(f"/references/{references[2].pk}/preview/", form).text
    assert not Correction.objects.exists()


def test_names_that_were_not_typed_over_follow_the_labels(browser, references):
    outdated = {"author": "Old, A.\r\nOld, B.", "author_from_labels": "Old, A.\nOld, B."}
    save(browser, references[0], outdated, author="Tarrow, I", title="Counting")
    assert download(browser)[0]["author"][0]["family"] == "Tarrow"


def test_doubts_are_put_in_plain_words_even_of_an_unknown_kind(browser, references):
    doubt(references[0])
    Prediction.objects.update(doubts=[["year", 12, 16, 0.2], ["kind_to_come", 0, 6, 0.5]])
    response = browser.get(references[0].get_absolute_url())
    assert "does not look like a year" in response.text
    assert "does not look as it should" in response.text
    assert "kind_to_come" not in response.text
    assert [12, 16] in json.loads(response.context["editor"])["doubtful"]


def test_html_in_a_reference_stays_text(browser, read):
    [reference] = read("Tarrow, I. (2019). On </script><img src=x> in titles. Shelf Studies, 7, 1-2.")
    doubt(reference)
    for path in ("/review/", reference.get_absolute_url(), reference.document.get_absolute_url()):
        assert "<img src=x>" not in browser.get(path).text


def test_every_label_has_a_key_of_its_own():
    labels = [label for _, group in GROUPS for label in group]
    assert sorted(label.code for label in labels) == sorted(LABELS)
    assert len({label.key for label in labels} - set("kqz")) == len(LABELS)
