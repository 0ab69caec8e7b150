"""Write trained networks as a tagger's folder, and read them back for more training."""

import json
import warnings
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
import torch
from safetensors.torch import load_file, save

from models_ml.labels import LABELS
from models_ml.tag.features import HASHED, Vocabulary
from models_ml.tag.tagger import FORMAT
from models_ml.training.tagger.batches import batches
from models_ml.training.tagger.examples import Examples
from models_ml.training.tagger.networks import PRETRAINED, WIDTH, Network
from models_ml.training.tagger.quantize import Inputs, quantize


def _write_onnx(network: Network, path: Path, samples: Sequence[Inputs]) -> None:
    example = torch.zeros(2, 9, WIDTH), torch.zeros(2, 9, len(HASHED), dtype=torch.int64)
    axes = {name: {0: "references", 1: "words"} for name in ("vectors", "features", "scores")}
    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        plain = Path(folder, "plain.onnx")
        torch.onnx.export(
            network.eval(),
            example,
            plain,
            input_names=["vectors", "features"],
            output_names=["scores", "whole"],
            dynamic_axes=axes | {"whole": {0: "references"}},
            opset_version=20,
            dynamo=False,
        )
        quantize(plain, path, samples)


def _write_weights(network: Network, path: Path) -> None:
    """Large matrices go in 8 bits with a scale for each row, to keep the package small."""
    tensors = {}
    for name, weight in network.state_dict().items():
        if weight.dim() == 2 and weight.numel() > 100_000:
            tensors[f"{name}:scale"] = scale = weight.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127
            weight = (weight / scale).round().to(torch.int8)
        tensors[name] = weight.contiguous()
    path.write_bytes(save(tensors))


def read_weights(network: Network, path: Path) -> Network:
    tensors = load_file(path)
    network.load_state_dict(
        {name: tensors[name] * tensors.get(f"{name}:scale", 1) for name in network.state_dict()}
    )
    return network


def write_about(folder: Path, calibration: list[float]) -> None:
    about = {"format": FORMAT, "encoder": PRETRAINED, "labels": LABELS, "calibration": calibration}
    (folder / "tagger.json").write_text(json.dumps(about) + "\n", encoding="utf-8")


def write_networks(light: Network, bert: Network, folder: Path, examples: Examples) -> None:
    vocabulary, random = Vocabulary(folder), Random(0)
    stream = batches(lambda: examples.draw(random, real_share=0.5), vocabulary, random)
    samples = [vocabulary.inputs(batch.rows) for batch in islice(stream, 24)]
    for name, network in (("light", light), ("bert", bert)):
        _write_onnx(network, folder / f"{name}.onnx", samples)
        _write_weights(network, folder / f"{name}.safetensors")
    np.save(
        folder / "transitions.npy",
        np.stack([network.transitions().detach().numpy() for network in (light, bert)]),
    )
