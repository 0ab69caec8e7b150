import io
import zipfile

import pymupdf
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation import limits
from annotation.models import Document
from annotation.services import finishing, ingest
from tests.annotation.data import LIST, download, numbered, save, zipped
from tests.stacks import SAMPLES

ENGLISH, JAPANESE = (path.read_bytes() for path in SAMPLES)


def add(batch, name, content):
    return list(ingest.add_file(batch, name, io.BytesIO(content)))


def upload(browser, **files):
    parts = [SimpleUploadedFile(f"{name}.pdf", content) for name, content in files.items()]
    return browser.post("/documents/upload/", {"files": parts})


def encrypted():
    with pymupdf.open(stream=ENGLISH) as document:
        return document.tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="secret")


def test_the_same_file_twice_is_one_document(browser, settings):
    upload(browser, first=ENGLISH)
    assert "Already in the library" in upload(browser, second=ENGLISH).text
    assert [document.name for document in Document.objects.all()] == ["first.pdf"]
    assert len(list(settings.MEDIA_ROOT.rglob("*.pdf"))) == 1


def test_a_bad_file_fails_alone_and_says_why(browser):
    upload(browser, blank=b"", page=b"<html>", cut=ENGLISH[:2000], locked=encrypted(), good=JAPANESE)
    assert browser.get("/documents/list/").text.count('data-status="waiting"') == 5
    for document in Document.objects.all():
        finishing.finish(document)
    assert dict(Document.objects.values_list("name", "error_kind")) == {
        "blank.pdf": "empty",
        "page.pdf": "not_pdf",
        "cut.pdf": "truncated",
        "locked.pdf": "encrypted",
        "good.pdf": "",
    }
    listing = browser.get("/documents/list/").text
    assert all(cause in listing for cause in ("is empty", "not a PDF", "truncated", "password"))
    assert "every 1s" not in listing


def test_references_keep_their_page_boxes(paper):
    boxes = [box for reference in paper.references.all() for box in reference.boxes]
    assert len(boxes) >= paper.references.count() > 5
    assert all(page == 0 and x0 < x1 and y0 < y1 for page, x0, y0, x1, y1 in boxes)


@pytest.mark.parametrize("encode", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")])
def test_a_text_file_is_a_list(batch, encode):
    [outcome] = add(batch, "LIST.TXT", encode(numbered(LIST)))
    finishing.finish(outcome.document)
    assert tuple(outcome.document.references.order_by("position").values_list("text", flat=True)) == LIST


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_text_in_another_encoding_is_not_guessed_at(batch, encoding):
    [outcome] = add(batch, "list.txt", "Müller, A. (2001). Bücher.".encode(encoding))
    finishing.finish(outcome.document)
    assert outcome.document.error_kind == "not_utf8"


def test_pasted_text_is_a_document_once(browser):
    first = browser.post("/documents/paste/", {"text": "\r\n".join(LIST)})
    assert browser.post("/documents/paste/", {"text": "\n".join(LIST) + "\n\n"}).url == first.url
    assert Document.objects.get().name.startswith("Tarrow, I. (2019)")
    assert "at least one" in browser.post("/documents/paste/", {"text": " "}).text


def test_a_zip_gives_its_pdfs_and_accounts_for_the_rest(batch, settings):
    files = {"a/one.PDF": ENGLISH, "../../論文.pdf": JAPANESE, "b/copy.pdf": ENGLISH, "readme.txt": "hello"}
    outcomes = add(batch, "papers.zip", zipped({**files, "__MACOSX/a/._one.PDF": "x", "c/": ""}))
    assert [(outcome.name, outcome.kind) for outcome in outcomes] == [
        ("one.PDF", "added"),
        ("論文.pdf", "added"),
        ("copy.pdf", "duplicate"),
        ("readme.txt", "ignored"),
    ]
    stored = {path.stem for path in settings.MEDIA_ROOT.parent.rglob("*.pdf")}
    assert stored == set(Document.objects.values_list("sha256", flat=True))


def test_a_damaged_member_spoils_only_itself(batch):
    packed = zipped({"bad.pdf": b"%PDF-intact", "good.pdf": ENGLISH}, zipfile.ZIP_STORED)
    bad, good = add(batch, "papers.zip", packed.replace(b"intact", b"broken"))
    assert "damaged" in bad.refusal
    assert good.is_new


@pytest.mark.parametrize(
    ("limit", "content", "cause"),
    [
        (None, b"no zip", "not a ZIP"),
        (None, zipped({"a.pdf": ENGLISH})[:-30], "cut short"),
        (None, zipped({"a.docx": "x"}), "no PDF"),
        (None, zipped({"a.pdf": "x"}, zipfile.ZIP_BZIP2), "compression"),
        ("ZIP_MEMBERS", zipped({f"{number}.pdf": "x" for number in range(501)}), "more than 500 files"),
        ("ZIP_UNPACKED_BYTES", zipped({"a.pdf": "x" * 501}), "unpacks to more"),
        ("FILE_BYTES", zipped({"a.pdf": "x" * 501}), "larger than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_zip_is_refused_with_the_cause(batch, monkeypatch, limit, content, cause):
    if limit:
        monkeypatch.setattr(limits, limit, 500)
    [outcome] = add(batch, "papers.zip", content)
    assert cause in outcome.refusal
    assert not Document.objects.exists()


@pytest.mark.parametrize("path", ["/documents/upload/", "/api/v1/documents/"])
def test_an_oversized_upload_is_refused_unread(browser, path):
    response = browser.post(path, b"", content_type="multipart/form-data", CONTENT_LENGTH="501000000")
    assert response.status_code == 413
    assert "500 MB" in response.text


def test_a_name_stays_text(browser, batch):
    [outcome] = add(batch, '<b>"x"\r\n\0\udcff.pdf', ENGLISH)
    assert "<b>" not in browser.get("/").text
    response = browser.get(f"/documents/{outcome.document.pk}/original/")
    assert (response["Content-Type"], response.getvalue()) == ("application/pdf", ENGLISH)


def test_samples_are_never_trained_on_and_go_in_one_click(browser, references, settings):
    browser.post("/samples/add/")
    for sample in Document.objects.filter(is_sample=True):
        finishing.finish(sample)
        assert save(browser, sample.references.first()).status_code == 200
        assert download(browser, "training", document=sample.pk) == []
    assert download(browser, "training") == []
    assert len(download(browser)) == len(references)
    browser.post("/samples/remove/")
    assert list(Document.objects.all()) == [references[0].document]
    assert not list(settings.MEDIA_ROOT.rglob("*.pdf"))
