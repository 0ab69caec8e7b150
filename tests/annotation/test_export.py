import io

import pymarc
import pytest

from annotation.models import Document
from annotation.services import finishing
from models_ml.formats import FORMATS
from tests.annotation.data import LIST, decide, doubt, download, save

REPEATS = (
    "Quist, H. (2008). A short history of the bookmark. Edinburgh: Larkfield Press.",
    "———. (2013). Ribbons and straws. London: Finch.",
    "Ders. (2015). Vom Lesezeichen. Berlin: Amsel.",
    "Tarrow, I. (2019). Counting what comes back. Shelf Studies, 7(2), 114-131.",
)


def families(browser):
    return [record["author"][0].get("family") for record in download(browser)]


def test_a_flagged_reference_is_held_back_and_counted_until_it_is_reviewed(browser, references):
    doubt(references[1])
    assert [record["id"] for record in download(browser)] == [str(references[n].key) for n in (0, 2)]
    for path in ("/export/", references[0].document.get_absolute_url()):
        assert "1 reference is held back" in browser.get(path).text
    save(browser, references[1])
    assert len(download(browser)) == 3
    assert "held back" not in browser.get("/export/").text


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_has_the_correction_and_nothing_flagged(browser, references, format):
    doubt(references[1])
    save(browser, references[2], author="𠮷田健一", title="日の図書")
    text = str(download(browser, format))
    assert "日の図書" in text and "𠮷田" in text
    assert "雨の日" not in text and "bookmark" not in text


def test_marcxml_reads_back(browser, references):
    save(browser, references[0], title="Counting")
    records = pymarc.parse_xml_to_array(io.BytesIO(download(browser, "marcxml").encode()))
    assert len(records) == 3
    assert records[0].title.startswith("Counting")


def test_one_document_is_exported_alone(browser, references, paper):
    assert len(download(browser, document=references[0].document_id)) == len(references)
    assert len(download(browser)) == len(references) + paper.references.count()


def test_a_document_that_failed_is_counted_as_left_out(browser, references):
    Document.objects.update(state="failed")
    assert download(browser) == []
    assert "1 document is left out" in browser.get("/export/").text


def test_training_data_is_the_latest_correction_of_each_reviewed_reference(browser, references):
    save(browser, references[2], title="雨の日")
    references[2].refresh_from_db()
    save(browser, references[2], author="𠮷田健一")
    row = {"id": str(references[2].key), "source": "corrections", "lang": "ja", "text": LIST[2]}
    assert download(browser, "training") == [{**row, "spans": [[0, 4, "author"]]}]


@pytest.fixture
def repeats(browser, read):
    """The two in the middle repeat the first one's author. All but the first are reviewed."""
    references = read(*REPEATS)
    save(browser, references[1], author="———", title="Ribbons and straws")
    save(browser, references[2], author="Ders", title="Vom Lesezeichen")
    save(browser, references[3], author="Tarrow, I", title="Counting")
    return references


def test_a_correction_flows_on_to_those_that_repeat_its_author(browser, repeats):
    save(browser, repeats[0], author="Quist, H", title="bookmark")
    assert families(browser) == ["Quist", "Quist", "Quist", "Tarrow"]
    repeats[0].refresh_from_db()
    save(browser, repeats[0], author="Larkfield", title="bookmark")
    first, second, third, fourth = (record["author"] for record in download(browser))
    assert "Larkfield" in str(first) and first == second == third != fourth
    assert browser.get(f"/api/v1/references/{repeats[2].key}/").json()["csl"]["author"] == first


def test_a_typed_name_flows_on_and_one_typed_over_a_repeat_stays(browser, repeats):
    typed = {"author": "Hanne, Q."}
    save(browser, repeats[0], typed, author="Quist, H", title="bookmark")
    assert families(browser) == ["Hanne", "Hanne", "Hanne", "Tarrow"]
    repeats[1].refresh_from_db()
    typed = {"author": "Amsel, B."}
    save(browser, repeats[1], typed, author="———", title="Ribbons")
    assert families(browser) == ["Hanne", "Amsel", "Amsel", "Tarrow"]


def test_a_doubtful_author_does_not_go_out_through_a_repeat(browser, repeats):
    doubt(repeats[0])
    assert families(browser) == ["Tarrow"]
    assert "3 references are held back" in browser.get("/export/").text


@pytest.mark.parametrize("discarded", [False, True])
def test_a_sure_repeat_that_loses_its_author_is_queued(browser, read, discarded):
    repeats = read(*REPEATS)
    assert families(browser) == ["Quist", "Quist", "Quist", "Tarrow"]
    if discarded:
        decide(browser, repeats[0], "discard")
    else:
        save(browser, repeats[0], title="bookmark")
    assert {str(each.key) for each in repeats[1:3]}.isdisjoint(record["id"] for record in download(browser))
    assert list(browser.get("/review/").context["page"]) == repeats[1:3]


def test_a_note_holds_a_sure_reference_back_until_it_is_reviewed(browser, references):
    noted = references[1]
    browser.post(f"/references/{noted.pk}/note/", {"text": "Is the year right?"})
    assert str(noted.key) not in [each["id"] for each in download(browser)]
    assert list(browser.get("/review/", {"reason": "noted"}).context["page"]) == [noted]
    Document.objects.update(state="waiting")
    finishing.finish(Document.objects.get())
    noted = noted.document.references.get(is_live=True, key=noted.key)
    assert noted.confidence == 0
    save(browser, noted)
    noted.document.references.update(confidence=1)
    assert len(download(browser)) == len(references)


def test_an_empty_record_cannot_be_saved(browser, references):
    doubt(references[2])
    refused = decide(browser, references[2], rows=[])
    assert (refused.status_code, "The record is empty" in refused.json()["item"]) == (409, True)
    assert (len(download(browser)), download(browser, "training")) == (2, [])
    assert decide(browser, references[2], rows=[], typed={"title": "雨の日"}).status_code == 200
