"""The second stage: a prediction for each reference."""

from django.db.models import OuterRef, Subquery

from annotation.models import Document, ModelVersion, Prediction, Reference
from annotation.selectors.current import inherits
from annotation.services import jobs
from annotation.services.stages import TAG
from models_ml import pipeline
from models_ml.documents import Box, FoundReference


def tag_document(document_id: int) -> None:
    jobs.run(TAG, document_id, _tag, _store)


def _tag(document: Document) -> list[Prediction]:
    from models_ml.tag.tagger import tagger_checksum  # web processes never load the tagger

    references = list(document.references.filter(is_live=True).order_by("position"))
    parsed = pipeline.parse_found(
        [
            FoundReference(each.text, tuple(Box(*box) for box in each.boxes), each.found_confidence)
            for each in references
        ],
        pass_on_doubt=False,  # `selectors.current` holds back a repeat for as long as its source is held
    )
    version, _ = ModelVersion.objects.get_or_create(kind="tagger", checksum=tagger_checksum())
    predictions = []
    for reference, result in zip(references, parsed, strict=True):
        if reference.prediction_id:
            continue  # corrected before the document was read again
        reference.inherits = inherits(result.text, result.spans, {})
        predictions.append(
            Prediction(
                reference=reference,
                model_version=version,
                spans=result.spans,
                words=[(start, end, round(probability, 4)) for start, end, probability in result.words],
                doubts=result.doubts,
                confidence=result.confidence,
                csl=result.csl,
            )
        )
    return predictions


def _store(document: Document, predictions: list[Prediction]) -> None:
    Prediction.objects.bulk_create(predictions, batch_size=500)
    own = Prediction.objects.filter(reference=OuterRef("pk")).order_by("-pk")
    document.references.filter(is_live=True, prediction=None).update(
        prediction=Subquery(own.values("pk")[:1]), confidence=Subquery(own.values("confidence")[:1])
    )
    inheriting = [each.reference for each in predictions if each.reference.inherits]
    Reference.objects.bulk_update(inheriting, ["inherits"], batch_size=500)
