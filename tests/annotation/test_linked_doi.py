import pymupdf

from annotation.services import finishing, ingest
from tests.annotation.data import download, save
from tests.models_ml.typeset import Paper, references


def test_a_linked_doi_is_exported_and_outlasts_a_correction(browser, batch, tmp_path):
    paper = Paper().body().heading("References").entries(references(3), "[{}] ")
    area = pymupdf.Rect(80, paper.y - 8, 100, paper.y + 2)
    paper.page.insert_link({"kind": pymupdf.LINK_URI, "from": area, "uri": "https://doi.org/10.1000/xyz"})
    with paper.save(tmp_path / "a.pdf").open("rb") as content:
        [outcome] = ingest.add_file(batch, "a.pdf", content)
    finishing.finish(outcome.document)
    outcome.document.references.update(confidence=1)
    assert [record.get("DOI") for record in download(browser)] == [None, None, "10.1000/xyz"]

    last = outcome.document.references.get(position=3)
    save(browser, last)
    assert last.corrections.get().csl["DOI"] == download(browser)[2]["DOI"] == "10.1000/xyz"
