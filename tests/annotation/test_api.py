import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from annotation.models import Document, Token
from annotation.services import finishing
from tests.annotation.data import LIST, doubt, numbered, zipped
from tests.stacks import SAMPLES

DOCUMENTS = "/api/v1/documents/"


@pytest.fixture
def api(browser):
    key = browser.post("/account/", {"action": "token", "name": "script"}).context["key"]
    assert key not in str(Token.objects.values())
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {key}"})


def test_upload_then_status_then_references(api):
    files = [
        SimpleUploadedFile("papers.zip", zipped({"a.pdf": SAMPLES[0].read_bytes()})),
        SimpleUploadedFile("b.pdf", SAMPLES[0].read_bytes()),
        SimpleUploadedFile("c.zip", b""),
    ]
    response = api.post(DOCUMENTS, {"file": files})
    assert response.status_code == 201
    results = response.json()["results"]
    assert [result["outcome"] for result in results] == ["added", "duplicate", "refused"]

    url = f"{DOCUMENTS}{results[0]['document']}/"
    assert api.get(url).json()["status"] == "waiting"
    assert api.get(url + "references/").status_code == 409
    finishing.finish(Document.objects.get())
    [document] = api.get(DOCUMENTS).json()["results"]
    assert document["status"] == "done"
    assert api.get(url + "references/").json()["count"] == document["references"] > 5


def test_text_is_taken_as_json(api):
    assert api.post(DOCUMENTS, {"text": numbered(LIST)}, "application/json").status_code == 201
    assert api.post(DOCUMENTS, {"text": numbered(LIST)}, "application/json").status_code == 200
    assert api.post(DOCUMENTS, {}, "application/json").status_code == 400


def test_a_flagged_reference_has_no_record(api, references):
    doubt(references[1])
    rows = api.get(f"{DOCUMENTS}{references[0].document_id}/references/").json()["results"]
    assert [(row["text"], row["flagged"], row["csl"] is None) for row in rows] == [
        (LIST[0], False, False),
        (LIST[1], True, True),
        (LIST[2], False, False),
    ]


def test_a_long_list_comes_in_pages(api, read):
    references = read(*(f"Quist, H. ({year}). Bookmarks. Leeds: Finch." for year in range(1900, 2005)))
    first = api.get(f"{DOCUMENTS}{references[0].document_id}/references/").json()
    rows = first["results"] + api.get(first["next"]).json()["results"]
    assert [row["position"] for row in rows] == list(range(1, 106))


def test_a_failure_says_why_and_can_be_retried(api):
    [result] = api.post(DOCUMENTS, {"file": SimpleUploadedFile("a.pdf", b"<html>")}).json()["results"]
    url = f"{DOCUMENTS}{result['document']}/"
    assert api.post(url + "retry/").status_code == 409
    finishing.finish(Document.objects.get())
    assert api.get(url).json()["error"] == {"kind": "not_pdf", "message": "The file is not a PDF."}
    assert api.post(url + "retry/").json()["status"] == "waiting"


def test_a_revoked_token_stops_working(api, browser):
    browser.post(f"/account/tokens/{Token.objects.get().pk}/revoke/")
    assert api.get(DOCUMENTS).status_code == 401


def test_a_deactivated_users_token_stops_working(api, librarian):
    librarian.is_active = False
    librarian.save()
    assert api.get(DOCUMENTS).status_code == 401
