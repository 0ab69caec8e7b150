"""An identical string takes an earlier correction, so that nobody makes it twice."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.models import Correction, Reference
from annotation.selectors.threshold import current_threshold
from annotation.selectors.twins import carried, precedent, twins
from annotation.services.deciding import append, let_stand, take_turn
from models_ml.records import DEFAULT_THRESHOLD
from models_ml.spans import Span


def spread(source: Correction) -> None:
    """Copy a new correction to each identical string on which no person has decided."""
    undecided = twins(source.reference).filter(
        Q(correction=None) | Q(correction__origin=Correction.Origin.COPY)
    )
    _copy(source, undecided)


def adopt(references: QuerySet[Reference]) -> None:
    """Give each uncorrected one the correction that an identical string has already."""
    take_turn()
    reviewed = Reference.objects.filter(digest=OuterRef("digest"), is_live=True, correction__isnull=False)
    for reference in references.filter(
        Exists(reviewed), correction=None, is_live=True, prediction__isnull=False
    ):
        if source := precedent(reference):
            _copy(source, [reference])


def _copy(source: Correction, references: Iterable[Reference]) -> None:
    overrides, threshold = carried(source), current_threshold()
    about = {"source": source, "action": source.action, "user": source.user, "username": source.username}
    for reference in references:
        # A copy answers for labels and names. It cannot vouch for an unsure cut, or a typed value.
        is_cut_surely = reference.found_confidence >= min(threshold, DEFAULT_THRESHOLD)
        is_flagged = reference.correction is None and (reference.confidence or 0) < threshold
        if not is_flagged or (is_cut_surely and overrides == source.overrides):
            spans = [Span(*row) for row in source.spans]
            let_stand(reference, append(reference, spans, overrides, origin=Correction.Origin.COPY, **about))
