"""A document's own record, its warnings, and the check that they wait for."""

import io
import json
from pathlib import Path

import pymupdf
import pytest

from annotation.forms.paper import PaperForm
from annotation.models import Clearance, Document, PaperCorrection, PaperPrediction
from annotation.services import finishing, ingest
from tests.annotation.data import download
from tests.stacks import SAMPLES

HAS_OCR_DATA = all(any(Path("/usr/share").glob(f"tess*/**/{name}.traineddata")) for name in ("eng", "jpn"))
WARNINGS = [["kind_to_come", "7"]]


def form_of(browser, paper, **changes):
    initial = browser.get(paper.get_absolute_url()).context["form"].initial
    return {**{name: value or "" for name, value in initial.items()}, **changes}


def is_held(browser, paper):
    listed = [row.document for row in browser.get("/review/documents/").context["rows"]] == [paper]
    whole_list = browser.get("/export/download/", {"format": "bibtex", "document": paper.pk})
    api = browser.get(f"/api/v1/documents/{paper.pk}/").json()
    signs = {
        listed,
        whole_list.status_code == 302,
        not download(browser, what="papers"),
        api["paper"] is None,
    }
    assert len(signs) == 1
    return signs.pop()


def test_a_sure_record_goes_out(browser, paper):
    assert not is_held(browser, paper)
    [record] = download(browser, what="papers")
    assert record["id"] == str(paper.key)
    assert record["title"].startswith("What Readers Leave in Books")


def test_a_doubtful_record_waits_until_it_is_saved(browser, paper):
    PaperPrediction.objects.update(confidence=0.2)
    assert is_held(browser, paper)
    assert "1 paper is held back" in browser.get("/export/").text
    changes = {
        "title": "New",
        "authors": "𠮷田，健一\r\n\r\nShelf Society",
        "doi": "https://doi.org/10.5555/X",
    }
    browser.post(paper.get_absolute_url(), form_of(browser, paper, year="1999", **changes))
    assert not is_held(browser, paper)
    [record] = download(browser, what="papers")
    assert (record["title"], record["DOI"], record["issued"]) == (
        "New",
        "10.5555/X",
        {"date-parts": [[1999]]},
    )
    assert record["author"] == [{"family": "𠮷田", "given": "健一"}, {"literal": "Shelf Society"}]
    assert PaperPrediction.objects.get().csl["title"] != "New"


def test_a_warning_is_shown_and_holds_the_document_until_it_is_cleared(browser, paper):
    Document.objects.update(warnings=WARNINGS, has_open_warning=True)
    assert all("kind_to_come 7" in browser.get(path).text for path in ("/", paper.get_absolute_url()))
    assert "its list may be incomplete" in browser.get("/export/").text
    browser.post(paper.get_absolute_url(), form_of(browser, paper))
    browser.post(f"/documents/{paper.pk}/clear/", {"seen": json.dumps([["another", ""]])})
    assert is_held(browser, paper)
    browser.post(f"/documents/{paper.pk}/clear/", {"seen": json.dumps(WARNINGS)})
    assert not is_held(browser, paper)
    assert Clearance.objects.values_list("username", "warnings").get() == ("librarian", WARNINGS)


def test_a_stale_record_is_refused_and_what_was_typed_is_kept(browser, paper):
    mine = form_of(browser, paper, title="Mine")
    browser.post(paper.get_absolute_url(), form_of(browser, paper, title="Theirs"))
    response = browser.post(paper.get_absolute_url(), mine)
    assert response.status_code == 409
    assert ">Theirs</dd>" in response.text and "Mine</textarea>" in response.text
    browser.post(paper.get_absolute_url(), response.context["form"].data.dict())
    assert [each.csl["title"] for each in PaperCorrection.objects.order_by("revision")] == ["Theirs", "Mine"]


def test_saving_an_untouched_record_changes_nothing():
    record = {
        "type": "review-book",
        "title": "Dog-ears",
        "author": [
            {"family": "Berg", "given": "A.", "non-dropping-particle": "van den"},
            {"literal": "X, Inc."},
        ],
        "issued": {"date-parts": [[2020, 5]]},
    }
    form = PaperForm(PaperForm(None, record, "1.0").initial, record, "1.0")
    assert form.is_valid()
    assert form.csl() == record


@pytest.mark.parametrize("change", [{"doi": "soon"}, {"year": "19"}, {"title": " "}])
def test_an_impossible_value_is_refused(browser, paper, change):
    response = browser.post(paper.get_absolute_url(), form_of(browser, paper, **change))
    assert response.context["form"].errors.keys() == change.keys()


@pytest.mark.skipif(not HAS_OCR_DATA, reason="tesseract-ocr-eng and tesseract-ocr-jpn are not installed")
def test_a_scan_says_what_to_install_and_is_read_on_retry(browser, batch, monkeypatch, tmp_path):
    with pymupdf.open(SAMPLES[0]) as original, pymupdf.open() as scan:
        scan.new_page().insert_image(
            original[0].rect, pixmap=original[0].get_pixmap(dpi=200, colorspace="gray")
        )
        [outcome] = ingest.add_file(batch, "scan.pdf", io.BytesIO(scan.tobytes(deflate=True)))
    document = outcome.document
    with monkeypatch.context() as without_data:
        without_data.setenv("TESSDATA_PREFIX", str(tmp_path))
        finishing.finish(document)
    assert "apt-get install tesseract-ocr" in browser.get(document.get_absolute_url()).text

    browser.post(f"/documents/{document.pk}/retry/")
    finishing.advance(document)
    assert "apt-get" not in browser.get(document.get_absolute_url()).text
    assert document.references.filter(is_live=True, prediction__isnull=False).count() > 5


def test_a_plain_list_has_no_record_to_check(browser, references):
    assert not browser.get("/review/documents/").context["rows"]
    assert download(browser, what="papers") == []
