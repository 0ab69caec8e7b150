"""`bibweb train`: make the models from a data folder."""

import argparse
import sys
from importlib.util import find_spec
from pathlib import Path

from bibweb.cli import options

_MODELS = ("names", "hyphens", "segmenter", "tagger")


def _arguments(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="bibweb train",
        description="Train bibweb's models. The same command resumes the tagger's interrupted training.",
    )
    parser.add_argument("models", nargs="*", metavar="MODEL", help=f"any of {', '.join(_MODELS)} (all)")
    parser.add_argument(
        "--data", type=Path, required=True, help="the folder with references/, japanese/ and papers/"
    )
    parser.add_argument(
        "--output", type=Path, required=True, help="the folder to write; BIBWEB_MODEL_DIR serves it"
    )
    parser.add_argument(
        "--corrections",
        type=Path,
        action="append",
        default=[],
        help="a file from `bibweb export --format training`",
    )
    parser.add_argument(
        "--fine-tune", action="store_true", help="go on from the tagger in use: minutes, not hours"
    )
    parser.add_argument(
        "--steps", type=options.count, help="training steps for each of the tagger's two networks"
    )
    arguments = parser.parse_args(argv)
    arguments.models = arguments.models or (["tagger"] if arguments.fine_tune else _MODELS)
    if unknown := set(arguments.models) - set(_MODELS):
        parser.error(f"there is no model called {unknown.pop()}: choose from {', '.join(_MODELS)}")
    if not arguments.data.is_dir():
        parser.error(f"{arguments.data} is not a folder")
    if "tagger" in arguments.models and not all(map(find_spec, ("torch", "transformers", "onnx"))):
        parser.error(
            "training the tagger needs the train extra: run `pip install '.[train]'` in bibweb's folder"
        )
    return arguments


def _train(model: str, arguments: argparse.Namespace) -> None:
    if model == "names":
        from models_ml.training.names import train_names

        train_names(arguments.data, arguments.output)
    elif model == "hyphens":
        from models_ml.training.hyphens import train_hyphens

        train_hyphens(arguments.data, arguments.output)
    elif model == "segmenter":
        from models_ml.training.segmenter.train import train_segmenter

        train_segmenter(arguments.data, arguments.output)
    else:
        from models_ml.training.tagger.train import train_tagger

        train_tagger(
            arguments.data, arguments.output, arguments.corrections, arguments.fine_tune, arguments.steps
        )


def main(argv: list[str]) -> int:
    arguments = _arguments(argv)
    try:
        arguments.output.mkdir(parents=True, exist_ok=True)
        for model in arguments.models:
            print(f"Training the {model}", file=sys.stderr)
            _train(model, arguments)
    except (OSError, ValueError) as error:
        print(f"bibweb train: {error}", file=sys.stderr)
        return 1
    print(f"Done. To use the new models, set BIBWEB_MODEL_DIR={arguments.output.resolve()}", file=sys.stderr)
    return 0
