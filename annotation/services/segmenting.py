"""The first stage: from a stored file to references, warnings and the paper's own record."""

from annotation.models import Document, PaperPrediction
from annotation.services import jobs
from annotation.services.listing import store_list
from annotation.services.pages import on_disk
from annotation.services.papers import searchable
from annotation.services.stages import SEGMENT, TAG
from annotation.services.storable import storable
from models_ml import pipeline
from models_ml.documents import Segmentation, UnreadableError
from models_ml.pdf.pages import page_sizes

Read = tuple[Segmentation, list[tuple[float, float]]]


def segment_document(document_id: int) -> None:
    if jobs.run(SEGMENT, document_id, _segment, _store):
        jobs.enqueue(TAG, document_id)


def _segment(document: Document) -> Read:
    if document.kind == Document.Kind.TEXT:
        with document.file.open("rb") as stored:
            return _segment_text(stored.read()), []
    with on_disk(document) as pdf:
        return pipeline.segment(pdf), page_sizes(pdf)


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


def _store(document: Document, read: Read) -> None:
    (found, sizes), paper = read, None
    csl = storable(found.paper)
    if document.kind == Document.Kind.PDF:
        paper = PaperPrediction.objects.create(document=document, csl=csl, confidence=found.paper_confidence)
    Document.objects.filter(pk=document.pk).update(
        pages=found.pages,
        page_sizes=sizes,
        folded=document.folded if document.paper_correction_id else searchable(document.name, csl),
        warnings=storable(found.warnings),
        has_open_warning=bool(found.warnings),
        paper_prediction=paper,
    )
    document.seen_pages.update(lines=None)  # OCR may have been installed since
    store_list(document, found.references)
