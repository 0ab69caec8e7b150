"""The queue, its filters, and who gets which reference."""

import pytest
from django.utils import timezone

from annotation.models import Batch, Document, Lease, Reference
from tests.annotation.data import decide, doubt, item_data, save


@pytest.fixture
def flagged(references):
    for reference in references:
        doubt(reference)
    return references


def queued(browser, **filters):
    return list(browser.get("/review/", filters).context["page"])


def start(browser):
    page = browser.get("/review/start/").text
    return item_data(page)["id"] if "data-item" in page else None


def onward(browser, last, on_screen=True, **values):
    values |= {"version": last.version} if on_screen else {}
    answer = browser.post("/review/onward/", {"last": last.pk, **values}).json()
    return answer | {"id": answer["item"] and item_data(answer["item"])["id"]}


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


def test_the_filters(browser, flagged, read):
    [other] = read("Halloran, S. (2017). Reading interrupted. Leeds: Larkfield Press.")
    doubt(other)
    batch = Batch.objects.create()
    Document.objects.filter(pk=other.document_id).update(batch=batch)
    Reference.objects.update(reason="labels")
    Reference.objects.filter(pk=flagged[1].pk).update(reason="names")
    for _ in range(2):
        browser.post(f"/references/{flagged[0].pk}/note/", {"text": "Ask the author"})
    assert flagged[0].notes.count() == 1
    assert queued(browser, document=flagged[0].document_id) == flagged
    assert queued(browser, batch=batch.pk) == [other]
    assert queued(browser, language="ja") == [flagged[2]]
    assert queued(browser, reason="names") == [flagged[1]]
    assert queued(browser, reason="noted") == [flagged[0]]
    assert "Nothing waits in this part" in browser.get("/review/", {"reason": "names", "language": "ja"}).text
    assert item_data(browser.get("/review/start/", {"language": "ja"}).text)["id"] == flagged[2].pk


def test_the_time_left_follows_the_librarians_pace(browser, flagged):
    assert "3 left to review · under a minute" in browser.get("/review/").text
    decide(browser, flagged[0], seconds=86400)  # left open overnight
    assert "2 left to review · about 1 minute" in browser.get("/review/").text


def test_a_skipped_reference_comes_round_again(browser, flagged):
    first, second, third = flagged
    assert start(browser) == first.pk
    assert onward(browser, first)["id"] == second.pk
    assert onward(browser, third, unsaved=[second.pk])["id"] == first.pk
    save(browser, second), save(browser, third)
    assert "skipped" in onward(browser, first, on_screen=False)["end"]
    save(browser, first)
    assert "No references to review" in onward(browser, first, on_screen=False)["end"]


def test_two_librarians_get_different_references(browser, colleague, flagged):
    first, second, third = flagged
    assert (start(browser), onward(browser, first)["id"]) == (first.pk, second.pk)
    assert (start(colleague), onward(colleague, third)["id"]) == (third.pk, None)
    assert "With librarian" in colleague.get("/review/").text
    assert "librarian has this reference open" in onward(colleague, first)["warning"]


def test_one_that_is_only_loaded_ahead_goes_to_a_colleague_with_nothing_to_do(browser, colleague, flagged):
    first, second, third = flagged
    save(browser, third)
    assert onward(browser, first)["id"] == second.pk
    assert start(colleague) == second.pk
    assert "colleague has this reference open" in onward(browser, second)["warning"]


def test_a_lease_expires(browser, colleague, references):
    doubt(references[0])
    assert (start(browser), start(colleague)) == (references[0].pk, None)
    Lease.objects.update(until=timezone.now())
    assert (start(colleague), start(browser)) == (references[0].pk, None)


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("QUÏST bookmark", [1]),
        ("図書", [2]),
        ("𠮷田 健一", [2]),
        ("雨ノ日", [2]),
        ("２０１９", [0]),
        ("%", []),
        ("\0", []),
    ],
)
def test_search_finds_references(browser, references, query, found):
    assert list(browser.get("/search/", {"q": query}).context["page"]) == [references[at] for at in found]


@pytest.mark.parametrize("query", ["PAPER.pdf", "readers leave"])
def test_search_finds_documents_by_name_and_by_their_own_record(browser, paper, references, query):
    assert [row.document for row in browser.get("/search/", {"q": query}).context["rows"]] == [paper]
