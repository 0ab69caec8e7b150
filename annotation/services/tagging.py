"""The second stage: a prediction for each reference."""

from math import prod

from django.db.models import OuterRef, Subquery

from annotation.models import Document, ModelVersion, Prediction, Reference
from annotation.selectors.current import inherits, previous_record
from annotation.services import copies, jobs, notes
from annotation.services.stages import TAG
from models_ml import pipeline
from models_ml.documents import Box, FoundReference
from models_ml.records import ParsedReference

Reason = Reference.Reason
# Any other kind of doubt is about a value.
REASONS = {
    **dict.fromkeys(["boundary", "too_long", "not_one_reference", "two_works"], Reason.BOUNDARY),
    **dict.fromkeys(
        ["name_list", "name_split", "repeated_author", "repeated_work", "inherited"], Reason.NAMES
    ),
    **dict.fromkeys(["two_titles", "no_journal", "no_work"], Reason.LABELS),
    "script": Reason.SCRIPT,
}


def tag_document(document_id: int) -> None:
    jobs.run(TAG, document_id, _tag, _store)


def tag_mended(reference: Reference) -> None:
    [result] = pipeline.parse([reference.text])
    reference.prediction = _prediction(reference, result, _model_version())
    reference.prediction.csl = pipeline.to_record(result.text, result.spans, previous_record(reference)).csl
    reference.prediction.save()
    reference.confidence, reference.reason = 0, Reason.MENDED
    reference.save(update_fields=["prediction", "confidence", "reason", "inherits"])


def _model_version() -> ModelVersion:
    from models_ml.tag.tagger import tagger_checksum  # not before the worker has forked

    return ModelVersion.objects.get_or_create(kind="tagger", checksum=tagger_checksum())[0]


def _tag(document: Document) -> list[Prediction]:
    references = list(document.references.filter(is_live=True).order_by("position"))
    parsed = pipeline.parse_found(
        [
            FoundReference(
                each.text, tuple(Box(*box) for box in each.boxes), each.found_confidence, each.linked_doi
            )
            for each in references
        ],
        pass_on_doubt=False,  # `selectors.current` holds back a repeat for as long as its source is held
    )
    version = _model_version()
    return [
        _prediction(reference, result, version)
        for reference, result in zip(references, parsed, strict=True)
        if not reference.prediction_id  # else a person worked on it before the document was read again
    ]


def _prediction(reference: Reference, result: ParsedReference, version: ModelVersion) -> Prediction:
    reference.inherits = inherits(result.text, result.spans, {})
    reference.reason = _reason(result)
    return Prediction(
        reference=reference,
        model_version=version,
        spans=result.spans,
        words=[(start, end, round(probability, 4)) for start, end, probability in result.words],
        doubts=result.doubts,
        confidence=result.confidence,
        csl=result.csl,
    )


def _reason(result: ParsedReference) -> str:
    worst = min(result.doubts, key=lambda doubt: doubt.factor, default=None)
    if worst is None or result.confidence < worst.factor * prod(doubt.factor for doubt in result.doubts):
        return Reason.LABELS  # the tagger's own confidence is the lowest factor
    return REASONS.get(worst.kind, Reason.VALUES)


def _store(document: Document, predictions: list[Prediction]) -> None:
    Prediction.objects.bulk_create(predictions, batch_size=500)
    own = Prediction.objects.filter(reference=OuterRef("pk")).order_by("-pk")
    document.references.filter(is_live=True, prediction=None).update(
        prediction=Subquery(own.values("pk")[:1]), confidence=Subquery(own.values("confidence")[:1])
    )
    references = (each.reference for each in predictions)
    unusual = [each for each in references if each.inherits or each.reason != Reason.LABELS]
    Reference.objects.bulk_update(unusual, ["inherits", "reason"], batch_size=500)
    notes.queue_noted(document.references.all())  # if it is being read again
    copies.adopt(document.references.filter(revision=0))
