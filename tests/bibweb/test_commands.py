"""The `bibweb` command, run as people run it."""

import json
import shutil
import subprocess
import sys

from tests.annotation.data import LIST, numbered, zipped
from tests.stacks import ROOT, SAMPLES

SET_THRESHOLD = "from annotation.models import Threshold; Threshold.objects.create(value={})"


def test_import_and_export_need_no_server(library, tmp_path):
    folder = tmp_path / "papers" / "2024"
    folder.mkdir(parents=True)
    shutil.copy(SAMPLES[0], folder / "ONE.PDF")
    (folder / "more.zip").write_bytes(zipped({"two.pdf": SAMPLES[1].read_bytes()}))
    (folder / "bad.pdf").write_text("<html>")
    done = library.run("import", "papers", "missing.pdf", "-", "--wait", input=numbered(LIST), status=1)
    assert "bad.pdf: failed. The file is not a PDF." in done.stderr
    assert "missing.pdf: No such file" in done.stderr
    assert "standard input: 3 references" in done.stdout

    library.python(SET_THRESHOLD.format(0))
    everything = json.loads(library.run("export", "--format", "csl-json").stdout)
    assert len(everything) > 15
    library.python(SET_THRESHOLD.format(1))
    done = library.run("export", "--format", "csl-json", "--output", "out.json")
    held = len(everything) - len(json.loads((tmp_path / "out.json").read_text()))
    assert f"{held} references are held back" in done.stderr
    assert "1 document is left out" in done.stderr


def test_mistakes_get_a_message(embedded):
    assert "no document 7" in embedded.run("export", "--format=bibtex", "--document=7", status=1).stderr
    assert "Cannot write" in embedded.run("export", "--format=bibtex", "--output=no/such", status=1).stderr
    assert "Unknown command" in embedded.run("frobnicate", status=1).stderr
    embedded.environment["BIBWEB_URL"] = "example.org"
    assert "BIBWEB_URL must" in embedded.run("export", "--format=bibtex", status=1).stderr


def test_the_migrations_are_up_to_date(embedded):
    assert "No changes" in embedded.run("makemigrations", "--check", "--dry-run").stdout


def test_parse_starts_without_django_or_a_data_folder(embedded, tmp_path):
    command = [sys.executable, "-X", "importtime", ROOT / "manage.py", "parse", "--help"]
    done = subprocess.run(command, env=embedded.environment, capture_output=True, text=True, check=True)
    assert "django" not in done.stderr and "celery" not in done.stderr
    assert not (tmp_path / "data").exists()
