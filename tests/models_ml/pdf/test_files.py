import random

import pymupdf
import pytest

from models_ml.documents import UnreadableError
from models_ml.pdf.limits import MAX_BYTES, MAX_PAGES
from models_ml.segment.document import segment_pdf
from tests.models_ml.typeset import Paper, references, simple_paper


@pytest.fixture
def pdf(tmp_path):
    return simple_paper(tmp_path / "paper.pdf", references(5))


def refusal(path):
    with pytest.raises(UnreadableError) as caught:
        segment_pdf(path)
    return caught.value.kind


@pytest.mark.parametrize(
    ("spoil", "kind"),
    [
        (lambda data: b"", "empty"),
        (lambda data: b"<html>Please sign in</html>", "not_pdf"),
        (lambda data: data[: len(data) // 2], "truncated"),
        (lambda data: data[:20], "truncated"),
        (lambda data: b"%PDF-1.7\nnothing here\n%%EOF", "damaged"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(pdf, spoil, kind):
    pdf.write_bytes(spoil(pdf.read_bytes()))
    assert refusal(pdf) == kind


def test_a_missing_file(tmp_path):
    assert refusal(tmp_path / "absent.pdf") == "missing"


def test_a_password_is_refused_but_a_ban_on_copying_is_not(tmp_path):
    lock = {"encryption": pymupdf.PDF_ENCRYPT_AES_256, "owner_pw": "owner", "permissions": 0}
    assert refusal(simple_paper(tmp_path / "a.pdf", references(5), user_pw="reader", **lock)) == "encrypted"
    assert len(segment_pdf(simple_paper(tmp_path / "b.pdf", references(5), **lock)).references) == 5


def test_junk_around_a_pdf_does_no_harm(pdf):
    pdf.write_bytes(b"\xef\xbb\xbf\r\n" + pdf.read_bytes() + b"\0" * 10_000)
    assert len(segment_pdf(pdf).references) == 5


def test_too_many_bytes(pdf):
    with pdf.open("ab") as file:
        file.truncate(MAX_BYTES + 1)
    assert refusal(pdf) == "too_large"


def test_too_many_pages(tmp_path):
    document = pymupdf.open()
    for _ in range(MAX_PAGES + 1):
        document.new_page()
    document.save(tmp_path / "long.pdf")
    assert refusal(tmp_path / "long.pdf") == "too_many_pages"


def test_a_page_with_damaged_content_is_reported(tmp_path):
    source = Paper().body().heading("References").entries(references(60)).save(tmp_path / "a.pdf")
    document = pymupdf.open(source)
    for stream in document[1].get_contents():
        document.update_stream(stream, b"not what the filter expects", compress=False)
        document.xref_set_key(stream, "Filter", "/FlateDecode")
    document.save(tmp_path / "b.pdf")
    assert ("page_without_text", "2") in segment_pdf(tmp_path / "b.pdf").warnings


def test_random_damage_gives_a_result_or_a_refusal(pdf):
    data, rng, read = pdf.read_bytes(), random.Random(0), 0
    for _ in range(40):
        start = rng.randrange(10, len(data))
        pdf.write_bytes(data[:start] + rng.randbytes(30) + data[start + 30 :])
        try:
            read += segment_pdf(pdf).pages
        except UnreadableError as error:
            assert error.kind in ("damaged", "truncated", "empty")
    assert read
