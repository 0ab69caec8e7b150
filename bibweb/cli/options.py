"""Options that several commands take."""

import argparse
import os

from models_ml.records import DEFAULT_THRESHOLD


def probability(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise argparse.ArgumentTypeError("must be between 0 and 1")
    return float(text)


def count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def add_threshold(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--threshold", type=probability, default=DEFAULT_THRESHOLD, help="flag below this (%(default)s)"
    )


def add_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--jobs", type=count, default=min(os.cpu_count() or 1, 4), help="processes (%(default)s)"
    )
