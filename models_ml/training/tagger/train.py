"""Make a tagger from a data folder: from the pretrained encoder, or by fine-tuning the one in use."""

import hashlib
import json
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from models_ml.evaluation.calibration import fit_calibration
from models_ml.evaluation.references import dev_sets
from models_ml.evaluation.words import is_right
from models_ml.locate import model_path
from models_ml.tag.features import Vocabulary
from models_ml.tag.tagger import Tagger
from models_ml.training.synthetic.pools import Row, gather
from models_ml.training.tagger.corrections import read_corrections
from models_ml.training.tagger.examples import Examples, real_references
from models_ml.training.tagger.export import read_weights, write_about, write_networks
from models_ml.training.tagger.fit import Schedule, fit
from models_ml.training.tagger.networks import Bert, Light
from models_ml.training.tagger.vocabulary import write_vocabulary

FROM_SCRATCH = {"light": Schedule(16_000, 2e-3), "bert": Schedule(11_000, 1.5e-3, 1.5e-4)}
FINE_TUNING = {"light": Schedule(1_000, 3e-4), "bert": Schedule(400, 2e-4, 3e-5)}


def calibrate(folder: Path, dev: Sequence[Row]) -> None:
    """Fit the confidence to the tagger as it is served, 8-bit arithmetic and all."""
    taggings = Tagger(folder).tag([row["text"] for row in dev])
    pairs = [(row, tagging) for row, tagging in zip(dev, taggings, strict=True) if tagging.words]
    right = np.array([is_right(row["text"], row["spans"], tagging.spans) for row, tagging in pairs])
    write_about(
        folder, fit_calibration(np.array([tagging.evidence for _, tagging in pairs]), right).round(5).tolist()
    )


def _prepare(work: Path, data: Path, fine_tune: bool) -> None:
    """Put the vocabulary in the work folder. It is there already if a run is being resumed."""
    if (work / "ready").exists():
        return
    (work / "tagger").mkdir(parents=True, exist_ok=True)
    if fine_tune:
        shutil.copytree(
            model_path("tagger"), work / "tagger", dirs_exist_ok=True, copy_function=shutil.copyfile
        )
    else:
        pools = gather(data, [row for rows in real_references(data).values() for row in rows])
        write_vocabulary(
            (value for own in pools for values in own.values() for value in values), work / "tagger"
        )
    (work / "ready").touch()


def train_tagger(
    data: Path,
    output: Path,
    corrections: Sequence[Path] = (),
    fine_tune: bool = False,
    steps: int | None = None,
) -> None:
    """Write `output/tagger`. An interrupted run goes on from its checkpoint when called again alike."""
    dev = [row for rows in dev_sets(data).values() for row in rows]
    # What is trained on cannot calibrate: the confidence would be too high.
    held_out = {row["text"] for row in dev}
    corrected = [row for path in corrections for row in read_corrections(path) if row["text"] not in held_out]
    recipe = json.dumps([str(data.resolve()), corrected, fine_tune, steps]).encode()
    work = output / f"checkpoints-{hashlib.sha256(recipe).hexdigest()[:8]}"
    folder = work / "tagger"
    _prepare(work, data, fine_tune)

    torch.manual_seed(0)
    examples, vocabulary = Examples(data, corrected, folder / "pieces.json"), Vocabulary(folder)
    networks = {"light": Light(), "bert": Bert() if fine_tune else Bert().pretrained()}
    for name, schedule in (FINE_TUNING if fine_tune else FROM_SCRATCH).items():
        if fine_tune:
            read_weights(networks[name], folder / f"{name}.safetensors")
        schedule = replace(schedule, steps=steps or schedule.steps)
        fit(networks[name], examples, vocabulary, schedule, work / f"{name}.pt")
    write_networks(networks["light"], networks["bert"], folder, examples)
    write_about(folder, [])
    calibrate(folder, dev)

    if (output / "tagger").exists():
        (output / "tagger").rename(work / "replaced")
    folder.rename(output / "tagger")
    shutil.rmtree(work)
