import json
import subprocess
import sys

import pymupdf

from tests.models_ml.typeset import Paper, references, simple_paper


def extract(*arguments, **options):
    program = "import sys; from bibweb.cli.extract import main; sys.exit(main(sys.argv[1:]))"
    return subprocess.run(
        [sys.executable, "-c", program, *map(str, arguments)], capture_output=True, **options
    )


def test_files_come_out_in_order_and_a_bad_one_fails_alone(tmp_path):
    (tmp_path / "folder").mkdir()
    long = simple_paper(tmp_path / "long.pdf", references(150))
    (tmp_path / "folder/a.pdf").write_text("not a PDF")
    short = simple_paper(tmp_path / "folder/b.PDF", references(3))
    done = extract("--format", "jsonl", long, tmp_path / "folder")
    first, bad, last = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 1
    assert (first["pdf"], len(first["references"])) == (str(long), 150)
    assert (bad["kind"], bad["error"]) == ("not_pdf", "The file is not a PDF.")
    assert (last["pdf"], last["warnings"]) == (str(short), [])
    assert [reference["text"] for reference in last["references"]] == references(3)
    assert last["references"][0]["csl"]["title"].startswith("Effects of")


def test_standard_input_and_the_threshold(tmp_path):
    pdf = simple_paper(tmp_path / "a.pdf", references(3)).read_bytes()
    for threshold, flagged in ((0, False), (1, True)):
        result = json.loads(extract("--format", "jsonl", "--threshold", threshold, "-", input=pdf).stdout)
        assert [reference["flagged"] for reference in result["references"]] == [flagged] * 3


def test_the_default_format_shows_references_and_warnings(tmp_path):
    paper = Paper().body().heading("References").entries(references(4), "[{}] ", start=2)
    done = extract(paper.save(tmp_path / "a.pdf"), text=True)
    assert done.returncode == 0
    assert "warning: The list's numbering skips 1." in done.stdout
    assert references(4)[3] in done.stdout


def test_a_linked_doi_goes_into_the_record(tmp_path):
    paper = Paper().body().heading("References").entries(references(3), "[{}] ")
    area = pymupdf.Rect(80, paper.y - 8, 100, paper.y + 2)
    paper.page.insert_link({"kind": pymupdf.LINK_URI, "from": area, "uri": "https://doi.org/10.1000/xyz"})
    result = json.loads(extract("--format", "jsonl", paper.save(tmp_path / "a.pdf")).stdout)
    assert [reference["csl"].get("DOI") for reference in result["references"]] == [None, None, "10.1000/xyz"]
