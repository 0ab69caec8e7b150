"""Reading a document again, and removing one."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotation.models import Document
from annotation.services import jobs
from annotation.services.stages import SEGMENT


def can_retry(document: Document) -> bool:
    """A warning may go away on a second reading, as when OCR data has been installed since."""
    return document.state == Document.State.FAILED or (document.is_finished and bool(document.warnings))


def retry(document: Document) -> bool:
    started = can_retry(document) and Document.objects.filter(pk=document.pk, state=document.state).update(
        state=SEGMENT.waiting, attempts=0, queued_at=timezone.now(), error_kind="", error_message=""
    )
    if started:
        jobs.enqueue(SEGMENT, document.pk)
    return bool(started)


def can_remove(document: Document) -> bool:
    """Only while nobody's work, and no record that may have gone out, would go with it."""
    has_work = document.paper_correction_id or document.references.filter(prediction__isnull=False).exists()
    return document.is_finished and not has_work


def remove(some: QuerySet[Document]) -> None:
    with transaction.atomic():
        doomed = list(some.select_for_update())
        Document.objects.filter(pk__in=[document.pk for document in doomed]).delete()
    for document in doomed:
        document.file.delete(save=False)
