"""An export, the same for the page and the command line: its text, and what it leaves out."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotation.models import Document
from annotation.selectors import releasable, training
from annotation.selectors.documents import needs_check
from annotation.selectors.releasable import Tally
from annotation.selectors.threshold import current_threshold
from models_ml.formats import FORMATS
from models_ml.records import Csl

TRAINING = {"training": training.training_rows, "segmentation": training.mend_rows}
WHAT = {
    "references": (releasable.reference_records, releasable.tally_references),
    "papers": (releasable.paper_records, releasable.tally_papers),
}


class NotClearedError(Exception):
    """One document's export stands for its whole list, so it waits until the document is read and checked."""


@dataclass(frozen=True, slots=True)
class Export:
    chunks: Iterator[str]
    tally: Tally
    extension: str
    media_type: str


def whole_library() -> QuerySet[Document]:
    """The samples are invented, and must not slip into a catalogue."""
    return Document.objects.filter(is_sample=False)


def export(
    document: Document | None, what: str, format_name: str, on_error: Callable[[Csl, str], None]
) -> Export:
    """Export one document, or else the whole library."""
    scope = Document.objects.filter(pk=document.pk) if document else whole_library()
    if format_name in TRAINING:
        lines = (json.dumps(row, ensure_ascii=False) + "\n" for row in TRAINING[format_name](scope))
        count = (training.corrected if format_name == "training" else training.mends)(scope).count()
        return Export(lines, Tally(count, 0, 0, 0), "jsonl", "application/jsonl")
    threshold = current_threshold()
    if document and document.state != Document.State.DONE:
        raise NotClearedError(_("This document has not been read, so there is nothing to export."))
    if document and scope.filter(needs_check(threshold)).exists():
        raise NotClearedError(_("This document waits for a check. Clear it on its page, then export it."))
    records, tally = WHAT[what]
    chosen = FORMATS[format_name]
    chunks = chosen.write(records(scope, threshold), on_error)
    return Export(chunks, tally(scope, threshold), chosen.extension, chosen.media_type)
