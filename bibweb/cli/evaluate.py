"""`bibweb evaluate`: measure the models in use on a data folder's dev sets."""

import argparse
import json
import sys
from pathlib import Path

from bibweb.cli import options

Figures = dict[str, dict[str, float]]


def _measure(part: str, data: Path, threshold: float) -> Figures:
    if part == "references":
        from models_ml.evaluation.references import evaluate_references

        return evaluate_references(data, threshold)
    from models_ml.evaluation.papers import evaluate_papers

    return {"dev": evaluate_papers(data / "papers" / "dev")}


def _table(title: str, figures: Figures) -> str:
    lines = [f"{title:<28}" + "".join(f"{name:>10}" for name in figures)]
    for figure in next(iter(figures.values())):
        lines.append(f"{figure:<28}" + "".join(f"{column[figure]:>10.4g}" for column in figures.values()))
    return "\n".join(lines) + "\n"


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="bibweb evaluate", description="Measure the models on the dev sets."
    )
    parser.add_argument("part", nargs="?", choices=["references", "papers"], help="only this one")
    parser.add_argument(
        "--data", type=Path, required=True, help="the folder with references/, japanese/ and papers/"
    )
    options.add_threshold(parser)
    parser.add_argument("--format", choices=["text", "json"], default="text")
    arguments = parser.parse_args(argv)
    try:
        parts = [arguments.part] if arguments.part else ["references", "papers"]
        results = {part: _measure(part, arguments.data, arguments.threshold) for part in parts}
    except (OSError, ValueError) as error:
        print(f"bibweb evaluate: {error}", file=sys.stderr)
        return 1
    print(
        json.dumps(results)
        if arguments.format == "json"
        else "\n".join(map(_table, results, results.values()))
    )
    return 0
