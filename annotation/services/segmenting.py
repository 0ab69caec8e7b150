"""The first stage: from a stored file to references, warnings and the paper's own record."""

import shutil
import tempfile
from collections import defaultdict, deque
from collections.abc import Sequence
from pathlib import Path

from annotation.models import Document, PaperPrediction, Reference
from annotation.services import jobs
from annotation.services.stages import SEGMENT, TAG
from annotation.services.storable import storable
from models_ml import pipeline
from models_ml.documents import FoundReference, Segmentation, UnreadableError


def segment_document(document_id: int) -> None:
    if jobs.run(SEGMENT, document_id, _segment, _store):
        jobs.enqueue(TAG, document_id)


def _segment(document: Document) -> Segmentation:
    with document.file.open("rb") as stored:
        if document.kind == Document.Kind.TEXT:
            return _segment_text(stored.read())
        # The storage may be remote, and the PDF library needs a path.
        with tempfile.NamedTemporaryFile(prefix="bibweb-", suffix=".pdf") as copy:
            shutil.copyfileobj(stored, copy)
            copy.flush()
            return pipeline.segment(Path(copy.name))


def _segment_text(content: bytes) -> Segmentation:
    from models_ml.segment.text import segment_text  # web processes never load the segmenter

    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise UnreadableError("not_utf8", "The text is not in UTF-8.") from None
    if "\0" in text:
        raise UnreadableError("not_utf8", "The text is not in UTF-8.")
    if not text.strip():
        raise UnreadableError("empty", "The file is empty.")
    return segment_text(text)


def _store(document: Document, found: Segmentation) -> None:
    paper = None
    if document.kind == Document.Kind.PDF:
        paper = PaperPrediction.objects.create(
            document=document, csl=storable(found.paper), confidence=found.paper_confidence
        )
    Document.objects.filter(pk=document.pk).update(
        pages=found.pages,
        warnings=storable(found.warnings),
        has_open_warning=bool(found.warnings),
        paper_prediction=paper,
    )
    _replace_references(document, found.references)


def _replace_references(document: Document, found: Sequence[FoundReference]) -> None:
    """On a second reading, a string that is found again keeps its key and any correction."""
    live = document.references.filter(is_live=True)
    earlier: dict[str, deque[Reference]] = defaultdict(deque)
    for reference in live.select_for_update().order_by("position"):
        earlier[reference.text].append(reference)
    live.update(is_live=False)
    new: list[Reference] = []
    kept: list[Reference] = []
    for position, each in enumerate(found, 1):
        reference = Reference(document=document, text=storable(each.text))
        if same := earlier[reference.text]:
            before = same.popleft()
            reference.key = before.key
            if before.correction_id:
                reference = before
        reference.position, reference.found_confidence = position, each.confidence
        reference.boxes = [[page, *(round(edge, 1) for edge in edges)] for page, *edges in each.boxes]
        (kept if reference.pk else new).append(reference)
    Reference.objects.bulk_update(kept, ["is_live", "position", "boxes", "found_confidence"], batch_size=500)
    Reference.objects.bulk_create(new, batch_size=500)
