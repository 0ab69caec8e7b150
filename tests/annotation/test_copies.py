"""Never the same correction twice."""

import pytest

from annotation.models import Action, Document, Reference
from annotation.selectors.alike import Alike, proposal
from annotation.selectors.training import first_hand
from annotation.services import finishing, ingest
from models_ml.spans import Span
from tests.annotation.data import LIST, decide, doubt, download, fresh, item_data, save, spans, undo

FIELDS = {"author": "𠮷田健一", "title": "雨の日"}
SPLIT = {"author": "𠮷田健, 一"}


@pytest.fixture
def twins(read):
    pair = [read(other, LIST[2])[1] for other in LIST[:2]]
    for reference in pair:
        doubt(reference)
    return pair


def record(browser, reference):
    return next((each for each in download(browser) if each["id"] == str(reference.key)), None)


def test_an_identical_string_takes_the_labels_and_name_splits_and_undo_reaches_it(browser, twins, read):
    saved = save(browser, twins[0], SPLIT, **FIELDS)
    assert "and 1 copy" in saved.json()["said"]
    [later] = read(LIST[2])
    for copy in (twins[1], later):
        assert fresh(copy).correction.origin == "copy"
        assert record(browser, copy)["author"] == [{"family": "𠮷田健", "given": "一"}]
        assert record(browser, copy)["title"] == "雨の日"
    assert "taken the correction of an identical" in browser.get(later.get_absolute_url()).text
    assert [row["id"] for row in download(browser, "training")] == [str(twins[0].key)]
    assert list(first_hand(Document.objects.all())) == [twins[0]]

    undo(browser, saved)
    assert not Reference.objects.filter(correction__isnull=False).exists()
    assert list(browser.get("/review/").context["page"]) == twins


def test_copies_follow_a_second_correction_but_never_overrule_a_person(browser, colleague, twins, read):
    save(browser, twins[0], title="雨の日")
    second = save(browser, fresh(twins[0]), title="図書館")
    [later] = read(LIST[2])
    assert [record(browser, each)["title"] for each in (twins[1], later)] == ["図書館"] * 2
    undo(browser, second)
    assert [record(browser, each)["title"] for each in (twins[1], later)] == ["雨の日"] * 2
    save(colleague, fresh(twins[1]), title="読書")
    assert [record(browser, each)["title"] for each in (*twins, later)] == ["雨の日", "読書", "読書"]
    assert len(download(browser, "training")) == 1


def test_inherited_names_do_not_carry_over(browser, read):
    repeat = "———. (2013). Ribbons and straws. London: Marrow."
    (tarrow, first), (quist, second) = (read(source, repeat) for source in LIST[:2])
    save(browser, tarrow, author="Tarrow, I", title="Counting")
    save(browser, quist, author="Quist, H", title="bookmark")
    save(browser, first, {"author": "Tarrow, Imogen"}, author="———", title="Ribbons")
    assert (record(browser, second)["title"], record(browser, second)["author"][0]["family"]) == (
        "Ribbons",
        "Quist",
    )


def test_retyped_text_does_not_carry_over(browser, twins):
    decide(browser, twins[0], "retype", text=LIST[2].replace("雨", "雪"))
    save(browser, twins[0].document.references.get(is_live=True, position=2))
    assert (fresh(twins[1]).is_live, fresh(twins[1]).correction) == (True, None)


@pytest.mark.parametrize(("typed", "found_confidence"), [({"title": "雨の日々"}, 1), ({}, 0.5)])
def test_what_a_copy_cannot_vouch_for_stays_queued_with_the_labels_ready(
    browser, twins, typed, found_confidence
):
    Reference.objects.update(found_confidence=found_confidence)
    save(browser, twins[0], typed, **FIELDS)
    assert record(browser, twins[1]) is None
    [state] = item_data(browser.get("/review/start/").text)["states"]
    assert (state["spans"], state["typed"]) == (spans(LIST[2], **FIELDS), {})


def test_a_value_that_was_typed_over_does_not_go_out_through_a_sure_twin(browser, read):
    first, twin = (read(other, LIST[2])[1] for other in LIST[:2])
    before = record(browser, twin)
    typed = save(browser, first, {"issued": "2002"}, **FIELDS)
    assert record(browser, twin) is None
    assert "from an identical reference" in browser.get("/review/start/").text
    undo(browser, typed)
    assert fresh(twin).confidence == twin.prediction.confidence
    assert browser.get(twin.get_absolute_url()).status_code == 200
    doubt(twin, 1)
    assert record(browser, twin) == before


def test_a_value_that_was_typed_over_takes_back_an_earlier_copy(browser, twins, batch):
    save(browser, twins[0], **FIELDS)
    typed = save(browser, fresh(twins[0]), {"title": "雨の日々"}, **FIELDS)
    later = ingest.add_text(batch, "later", LIST[2]).document
    finishing.finish(later)
    later.references.update(found_confidence=1)
    others = [twins[1], later.references.get()]
    assert list(browser.get("/review/").context["page"]) == others
    assert [fresh(each).confidence for each in others] == [0, 0]
    assert browser.get(f"/references/{twins[1].pk}/history/").status_code == 200
    undo(browser, typed)
    assert [record(browser, each)["title"] for each in others] == ["雨の日"] * 2


def test_a_copy_does_not_answer_a_note(browser, twins):
    browser.post(f"/references/{twins[1].pk}/note/", {"text": "The page has another year."})
    save(browser, twins[0], **FIELDS)
    assert list(browser.get("/review/").context["page"]) == [twins[1]]


def test_removing_a_document_says_first_what_goes_and_leaves_the_copies(browser, colleague, twins, settings):
    save(browser, twins[0], **FIELDS)
    url = f"/documents/{twins[0].document_id}/remove/"
    warning = browser.get(url).text
    assert (
        "1 correction is deleted" in warning and "1 identical reference in another document keeps" in warning
    )
    assert colleague.post(url).status_code == 403
    browser.post(url)
    assert list(Document.objects.all()) == [twins[1].document]
    assert len(list(settings.MEDIA_ROOT.rglob("*.txt"))) == 1
    assert [row["id"] for row in download(browser, "training")] == [str(twins[1].key)]
    assert browser.get(f"/references/{twins[1].pk}/history/").status_code == 200


def test_the_same_fault_is_mended_together_after_a_preview_and_undone_together(browser, read):
    texts = [
        f"Tarrow, I. (201{n}). Counting shelves, part {n}. Shelf Studies, {n}(2), 14-31." for n in range(1, 5)
    ]
    first, ticked, unticked, sure, unlike = read(*texts, LIST[1])
    for reference in (first, ticked, unticked, unlike):
        doubt(reference)
    rows = spans(first.text, editor="Tarrow", series="Shelf Studies")  # the first is the decoder's doing
    assert "2 more references" in decide(browser, first, rows=rows, pins=rows[1:]).json()["offer"]
    url = f"/decisions/{Action.objects.get().pk}/together/"
    preview = browser.get(url).context
    assert [each.reference for each in preview["proposals"]] == [ticked, unticked]
    assert [fault.text for fault in preview["faults"]] == ["Shelf Studies"]
    assert (
        browser.post(url, {"version": [ticked.version, "1.2.3"]}).url == url
    )  # one has changed: nothing is saved
    assert fresh(ticked).correction is None

    browser.post(url, {"version": ticked.version})
    assert record(browser, ticked)["collection-title"] == "Shelf Studies"
    assert list(browser.get("/review/").context["page"]) == [unticked, unlike]
    browser.post(f"/decisions/{Action.objects.get(kind='together').pk}/undo/")
    assert list(browser.get("/review/").context["page"]) == [ticked, unticked, unlike]


@pytest.mark.parametrize("state", [{"found_confidence": 0.6}, {"confidence": 0, "reason": "mended"}])
def test_an_unsure_cut_or_a_fresh_mend_is_not_ticked_for_mending_together(references, state):
    reference = references[0]
    pins = tuple(Span(*row) for row in reference.prediction.spans)
    doubt(reference)
    assert not proposal(Alike(reference, (), pins)).has_other_doubts
    Reference.objects.filter(pk=reference.pk).update(**state)
    assert proposal(Alike(fresh(reference), (), pins)).has_other_doubts
