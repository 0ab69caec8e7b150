"""What is shipped: the wheel, the pins and the translation."""

import gettext
import json
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions

import grimp
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.stacks import ROOT, SAMPLES, require

MESSAGES = "bibweb/locale/ja/LC_MESSAGES"


def test_the_wheel_runs_away_from_the_checkout(embedded, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    installed = tmp_path / "installed"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
    embedded.environment["PYTHONPATH"] = str(installed)
    assert embedded.python("import models_ml; print(models_ml.__file__)").startswith(str(installed))

    embedded.run("import", "--wait", installed / "annotation" / "samples" / SAMPLES[1].name)
    embedded.python("from annotation.models import Threshold; Threshold.objects.create(value=0)")
    assert len(json.loads(embedded.run("export", "--format=csl-json").stdout)) > 5
    embedded.serve()
    assert "管理者" in embedded.get("/sign-in/", **{"Accept-Language": "ja"}).read().decode()
    assert embedded.get("/static/js/review/editor.js").status == 200


def pins(name):
    return dict(line.split("==") for line in (ROOT / name).read_text().splitlines() if "==" in line)


def test_all_that_runs_outside_training_imports_only_what_make_run_installs():
    own = ("annotation", "bibweb", "models_ml")
    graph = grimp.build_graph(*own, include_external_packages=True, cache_dir=None)
    providers = packages_distributions()
    for package in {name for name in graph.modules if "." not in name} - {*own, *sys.stdlib_module_names}:
        importers = graph.find_modules_that_directly_import(package)
        if not all(name.startswith(("models_ml.training", "models_ml.evaluation")) for name in importers):
            assert set(map(canonicalize_name, providers[package])) & pins("requirements.txt").keys(), package


def test_every_dependency_is_pinned_and_running_needs_no_torch():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    run, extras = pins("requirements.txt"), sum(project["optional-dependencies"].values(), [])
    for wanted, pinned in [(project["dependencies"], run), (extras, run | pins("requirements-dev.txt"))]:
        for requirement in map(Requirement, wanted):
            assert pinned[requirement.name] in requirement.specifier
    assert not {"torch", "transformers"} & run.keys()


def test_the_japanese_translation_is_complete_and_compiled(embedded, tmp_path):
    """If this fails, run `make messages` and translate what is new."""
    msgfmt = require("msgfmt")
    for folder in ("annotation", "bibweb", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    embedded.run("makemessages", "--locale=ja")
    command = [msgfmt, "--check-format", "--statistics", "-o", "fresh.mo", f"{MESSAGES}/django.po"]
    report = subprocess.run(command, cwd=tmp_path, env={"LC_ALL": "C"}, capture_output=True, text=True)
    assert report.stderr.strip().endswith(" translated messages."), report.stderr

    def catalogue(path):
        with path.open("rb") as file:
            return gettext.GNUTranslations(file)._catalog | {"": "without the header"}

    assert catalogue(ROOT / MESSAGES / "django.mo") == catalogue(tmp_path / "fresh.mo")
