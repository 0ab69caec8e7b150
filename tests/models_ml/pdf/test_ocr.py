import random
import shutil
from difflib import SequenceMatcher

import pymupdf
import pytest

from models_ml.documents import Notice
from models_ml.segment.document import segment_pdf
from tests.models_ml.typeset import (
    JAPANESE_PROSE,
    JAPANESE_REFERENCES,
    Paper,
    redrawn,
    references,
    vertical_paper,
)

needs_ocr = pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")


@pytest.fixture
def source(tmp_path):
    paper = Paper().body(3).new_page().heading("References").entries(references(6), "[{}] ", size=11)
    return paper.save(tmp_path / "source.pdf")


def assert_read(found, wanted, likeness=0.95):
    assert len(found.references) == len(wanted)
    for reference, text in zip(found.references, wanted, strict=True):
        assert SequenceMatcher(None, reference.text, text).ratio() > likeness


@needs_ocr
@pytest.mark.parametrize("turn", [0, 90])
def test_a_scanned_page_is_read_and_trusted_less(source, tmp_path, turn):
    found = segment_pdf(redrawn(source, tmp_path / "scan.pdf", scan=[1], turn=turn))
    assert_read(found, references(6))
    assert found.warnings == ()
    for scanned, typed in zip(found.references, segment_pdf(source).references, strict=True):
        assert scanned.confidence < typed.confidence


@needs_ocr
def test_a_japanese_scan(tmp_path):
    paper = Paper().body(1, JAPANESE_PROSE).heading("参考文献").entries(JAPANESE_REFERENCES, size=11, after=5)
    found = segment_pdf(redrawn(paper.save(tmp_path / "a.pdf"), tmp_path / "scan.pdf", scan=[0]))
    assert_read(found, JAPANESE_REFERENCES, 0.7)


@needs_ocr
def test_a_vertical_scan(tmp_path):
    source = vertical_paper(tmp_path / "a.pdf", vertical_font=True)
    assert_read(segment_pdf(redrawn(source, tmp_path / "scan.pdf", scan=[0])), JAPANESE_REFERENCES, 0.6)


@needs_ocr
@pytest.mark.parametrize("first", ["E020", "0003"], ids=["private_use", "shifted"])
def test_a_garbled_text_layer_is_read_from_its_picture(source, tmp_path, first):
    document = pymupdf.open(source)
    table = document.get_new_xref()
    document.update_object(table, "<<>>")
    document.update_stream(
        table,
        b"begincmap 1 begincodespacerange <00> <FF> endcodespacerange"
        b" 1 beginbfrange <20> <7E> <%s> endbfrange endcmap" % first.encode(),
    )
    for font, *_ in document[1].get_fonts():
        document.xref_set_key(font, "ToUnicode", f"{table} 0 R")
    document.save(tmp_path / "garbled.pdf")
    assert "Effects" not in pymupdf.open(tmp_path / "garbled.pdf")[1].get_text()
    assert_read(segment_pdf(tmp_path / "garbled.pdf"), references(6))


@needs_ocr
def test_a_page_of_noise_is_reported_and_a_blank_one_is_not(source, tmp_path):
    document = pymupdf.open(source)
    document.new_page()
    page = document.new_page()
    noise = pymupdf.Pixmap(pymupdf.csGRAY, 20, 28, random.Random(0).randbytes(560), False)
    page.insert_image(page.rect, pixmap=noise)
    document.save(tmp_path / "noise.pdf")
    assert segment_pdf(tmp_path / "noise.pdf").warnings == (Notice("page_without_text", "4"),)


@pytest.mark.parametrize("variable", ["TESSDATA_PREFIX", "PATH"])
def test_without_tesseract_or_its_data_the_warning_says_what_to_install(
    source, tmp_path, monkeypatch, variable
):
    monkeypatch.setenv(variable, str(tmp_path))
    warnings = dict(segment_pdf(redrawn(source, tmp_path / "scan.pdf", scan=[1])).warnings)
    assert {"tesseract-ocr-eng", "tesseract-ocr-jpn"} <= set(warnings["ocr_unavailable"].split())
    assert warnings["page_without_text"] == "2"
