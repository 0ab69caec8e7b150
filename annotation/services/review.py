"""People's decisions. Each names what its author saw, and is refused if that has changed since."""

from collections.abc import Sequence

from django.db import transaction

from annotation.models import Clearance, Correction, Document, PaperCorrection, Reference, User
from annotation.selectors.current import build_record, inherits, previous_record
from models_ml.records import Csl
from models_ml.spans import Span


class StaleError(Exception):
    """Somebody else decided first, or the document was read again."""


@transaction.atomic
def correct(
    reference_id: int, user: User, spans: Sequence[Span], overrides: Csl, *, revision: int, prediction_id: int
) -> None:
    """`revision` and `prediction_id` are those that were on screen."""
    reference = Reference.objects.select_for_update().get(pk=reference_id)
    if not reference.is_live or (reference.revision, reference.prediction_id) != (revision, prediction_id):
        raise StaleError
    reference.correction = Correction.objects.create(
        reference=reference,
        revision=revision + 1,
        prediction_id=prediction_id,
        user=user,
        spans=list(spans),
        overrides=overrides,
        csl=build_record(reference.text, spans, overrides, previous_record(reference)),
    )
    reference.inherits = inherits(reference.text, spans, overrides)
    reference.save(update_fields=["correction", "inherits"])


def paper_version(document: Document) -> str:
    """Changes whenever the document's own record does, or it is read again."""
    return f"{document.paper_prediction_id or 0}.{document.paper_correction_id or 0}"


def _locked(document_id: int) -> Document:
    document = Document.objects.select_for_update().get(pk=document_id)
    if document.state != Document.State.DONE:
        raise StaleError
    return document


@transaction.atomic
def correct_paper(document_id: int, user: User, csl: Csl, *, version: str) -> None:
    document = _locked(document_id)
    if paper_version(document) != version:
        raise StaleError
    document.paper_correction = PaperCorrection.objects.create(
        document=document,
        revision=document.paper_correction.revision + 1 if document.paper_correction else 1,
        prediction=document.paper_prediction,
        user=user,
        csl={key: value for key, value in csl.items() if key != "id"},
    )
    document.save(update_fields=["paper_correction"])


@transaction.atomic
def clear_warnings(document_id: int, user: User, *, seen: object) -> None:
    document = _locked(document_id)
    if document.warnings != seen:
        raise StaleError
    if document.has_open_warning:
        Clearance.objects.create(document=document, user=user, warnings=document.warnings)
        document.has_open_warning = False
        document.save(update_fields=["has_open_warning"])
