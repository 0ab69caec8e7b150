"""Splitting, merging, retyping, dropping and adding references."""

from random import Random

import pytest

from annotation.models import Action, Document, Page
from annotation.services import finishing
from tests.annotation.data import LIST, decide, download, fresh, item_data, save, spans, undo


def listed(document):
    live = list(document.references.filter(is_live=True).order_by("position"))
    assert [reference.position for reference in live] == list(range(1, len(live) + 1))
    return live


def texts(document):
    return [reference.text for reference in listed(document)]


def test_a_split_makes_successors_that_wait_for_review_and_the_first_keeps_the_id(browser, references):
    old, document = references[1], references[1].document
    answer = decide(browser, old, "split", at=old.text.index("Edinburgh")).json()
    assert texts(document) == [LIST[0], old.text[:50], "Edinburgh: Larkfield Press.", LIST[2]]
    _, first, second, _ = listed(document)
    assert first.key == old.key != second.key
    assert (
        item_data(answer["item"])["id"]
        == item_data(browser.get(old.get_absolute_url()).text)["id"]
        == first.pk
    )
    assert list(browser.get("/review/").context["page"]) == [first, second]
    assert len(download(browser)) == 2
    assert "Split in two" in browser.get(f"/references/{second.pk}/history/").text


def test_retyping_keeps_the_labels_that_a_person_set(browser, references):
    old = references[2]
    text = old.text.replace("𠮷田", "𠮷野田").replace("雨", "雪")
    answer = decide(browser, old, "retype", pins=spans(old.text, series="雨の日の図書館"), text=text).json()
    assert spans(text, series="雪の日の図書館")[0] in item_data(answer["item"])["states"][0]["spans"]
    assert (fresh(old).text, listed(old.document)[2].key) == (LIST[2], old.key)


@pytest.mark.parametrize(
    ("kind", "values"),
    [("split", {"at": 0}), ("split", {"at": 999}), ("retype", {"text": " . "}), ("merge", {})],
)
def test_a_senseless_mend_changes_nothing(browser, references, kind, values):
    response = decide(browser, references[0], kind, neighbour=references[2].version, **values)
    assert response.status_code == 409
    assert texts(references[0].document) == list(LIST)
    assert not Action.objects.exists()


def test_a_save_after_a_colleagues_mend_is_refused(browser, colleague, references):
    decide(colleague, references[0], "merge", neighbour=references[1].version)
    decide(colleague, references[2], "discard")
    assert item_data(save(browser, references[1]).json()["item"])["text"] == f"{LIST[0]} {LIST[1]}"
    assert "taken out of its list" in save(browser, references[2]).json()["said"]
    assert browser.get(references[2].get_absolute_url()).url.endswith("/history/")


def test_a_mend_is_not_undone_from_under_a_later_decision(browser, colleague, references):
    merged = decide(browser, references[0], "merge", neighbour=references[1].version)
    saved = save(colleague, listed(references[0].document)[0])
    assert undo(browser, merged).status_code == 409
    undo(colleague, saved), undo(browser, merged)
    assert listed(references[0].document) == references


@pytest.mark.parametrize("seed", range(3))
def test_any_mends_undone_in_any_order_give_the_list_back(browser, references, seed):
    random, document, done = Random(seed), references[0].document, []
    for _ in range(10):
        live = listed(document)
        at = random.randrange(len(live))
        kind = random.choice(["split", "retype"] + ["merge", "discard"] * (at > 0))
        values = {
            "at": len(live[at].text) // 2,
            "text": live[at].text + "x",
            "neighbour": live[at - 1].version,
        }
        done += [each for each in [decide(browser, live[at], kind, **values)] if each.status_code == 200]
    assert len(done) > 6
    while done:
        each = random.choice(done)
        if undo(browser, each).status_code == 200:
            done.remove(each)
        listed(document)
    assert listed(document) == references
    assert download(browser, "segmentation") == []


def test_mends_of_a_pdf_are_training_data_with_their_lines(browser, paper):
    first, second = listed(paper)[:2]
    decide(browser, first, "merge", neighbour=second.version)
    whole = listed(paper)[0]
    decide(browser, whole, "split", at=len(first.text) + 1)
    halves = [{"text": each.text, "boxes": each.boxes} for each in (first, second)]
    joined = [{"text": whole.text, "boxes": first.boxes + second.boxes}]
    assert download(browser, "segmentation") == [
        {"sha256": paper.sha256, "kind": "merge", "before": halves, "after": joined},
        {"sha256": paper.sha256, "kind": "split", "before": joined, "after": halves},
    ]


def test_a_missed_reference_is_added_from_its_lines_in_its_place(browser, paper):
    before, missed = texts(paper), listed(paper)[4]
    decide(browser, missed, "discard")
    url = f"/documents/{paper.pk}/add/?page=1"
    lines = browser.get(url).context["lines"]
    ticked = [at for at, line in enumerate(lines) if line["text"][:20] in missed.text and not line["owner"]]
    form = browser.get(url, query_params={"page": 1, "line": ticked}, headers={"HX-Request": "true"}).context
    browser.post(url, {"line": ticked, "text": form["text"], "after": form["after"]})
    assert texts(paper) == before
    assert listed(paper)[4].boxes == missed.boxes
    assert [row["kind"] for row in download(browser, "segmentation")] == ["discard", "add"]


def test_reading_again_keeps_every_mend(browser, references):
    document = references[0].document
    dropped = decide(browser, references[0], "discard")
    decide(browser, references[1], "split", at=LIST[1].index("Edinburgh"))
    browser.post(f"/documents/{document.pk}/add/", {"text": "Feld, J. (2020). Acid. Leeds.", "after": 3})
    before = texts(document)
    Document.objects.update(warnings=[["some_kind", ""]])
    browser.post(f"/documents/{document.pk}/retry/")
    finishing.advance(document)
    assert texts(document) == before and len(before) == 4
    undo(browser, dropped)
    assert texts(document) == [LIST[0], *before]


def test_a_page_is_drawn_once_and_goes_with_its_document(browser, paper, settings):
    url = f"/pages/{paper.key}/1.png"
    assert url in browser.get(listed(paper)[0].get_absolute_url()).text
    assert browser.get(url).getvalue()[:4] == browser.get(url).getvalue()[:4] == b"\x89PNG"
    assert browser.get(f"/pages/{paper.key}/2.png").status_code == 404
    assert len(list(settings.MEDIA_ROOT.rglob("*.png"))) == 1
    browser.post(f"/documents/{paper.pk}/remove/")
    assert not Page.objects.exists() and not list(settings.MEDIA_ROOT.rglob("*.p??"))
