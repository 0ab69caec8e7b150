"""Reading a document in this very process, for `bibweb import --wait`."""

import time

from annotation.models import Document
from annotation.services import jobs
from annotation.services.segmenting import segment_document
from annotation.services.stages import STAGES
from annotation.services.tagging import tag_document


def advance(document: Document) -> None:
    """Do whatever the document waits for, unless a worker has claimed it."""
    segment_document(document.pk)
    tag_document(document.pk)
    document.refresh_from_db()


def finish(document: Document) -> None:
    """Return when the document is done or has failed, whoever reads it."""
    while not document.is_finished:
        advance(document)
        if not document.is_finished:
            time.sleep(0.1)
            for stage in STAGES.values():
                jobs.release_expired(stage)
