"""The segmenter on house styles that it has not seen: `python -m models_ml.evaluation.templates DATA`."""

import argparse
import json
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from tqdm import tqdm

from models_ml.evaluation.papers import Gold, Outcome, figures_of, judge_list, pair_up
from models_ml.jsonl import read_jsonl
from models_ml.records import DEFAULT_THRESHOLD
from models_ml.segment.document import segment_here
from models_ml.training.segmenter.material import read_examples, read_references
from models_ml.training.segmenter.train import SYNTHETIC_PAPERS, fit

_SETS = ("papers/train", "papers/dev", "japanese/pdfs")


def evaluate_templates(
    data: Path, folds: int = 3, synthetic: int = SYNTHETIC_PAPERS
) -> dict[str, dict[str, float]]:
    """Score each paper with CRFs trained without its template. Flags count the boundaries' doubt alone."""
    papers = [(name, gold) for name in _SETS for gold in read_jsonl(data / name / "gold.jsonl")]
    templates = sorted({_template(gold) for _, gold in papers})
    examples = read_examples(data / "papers/train") | read_examples(data / "japanese/pdfs")
    references = read_references(data)
    outcomes: dict[str, list[Outcome]] = defaultdict(list)
    for fold in tqdm(range(folds), unit="fold"):
        unseen = {
            gold["pdf"]: (name, gold) for name, gold in papers if _template(gold) in templates[fold::folds]
        }
        with TemporaryDirectory() as models:
            fit(
                [own for pdf, own in examples.items() if pdf not in unseen],
                references,
                Path(models),
                synthetic,
            )
            for pdf, (name, gold) in unseen.items():
                found = segment_here(data / name / pdf, Path(models))
                places = pair_up(gold["references"], [reference.text for reference in found.references])
                flagged = [reference.confidence < DEFAULT_THRESHOLD for reference in found.references]
                outcomes[name] += judge_list(places, flagged, bool(found.warnings))
    outcomes["all"] = [outcome for name in _SETS for outcome in outcomes[name]]
    return {name: figures_of(own) for name, own in sorted(outcomes.items())}


def _template(gold: Gold) -> str:
    """A paper of no named house style is a template of its own."""
    template = gold.get("template", "other")
    return str(gold["pdf"] if template.endswith("other") else template)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with references/, japanese/ and papers/")
    print(json.dumps(evaluate_templates(parser.parse_args().data), indent=2))
