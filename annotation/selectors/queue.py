"""The review queue. Being flagged is a query, so a new threshold rewrites nothing."""

from django.db.models import Q, QuerySet

from annotation.models import Reference


def is_flagged(threshold: float) -> Q:
    return Q(is_live=True, correction=None, confidence__lt=threshold)


def queue(threshold: float, document_id: int | None = None) -> QuerySet[Reference]:
    """Least confident first."""
    flagged = Reference.objects.filter(is_flagged(threshold)).order_by("confidence", "pk")
    return flagged.filter(document=document_id) if document_id else flagged


def next_in(flagged: QuerySet[Reference], after: Reference) -> Reference | None:
    """The item that follows `after`. Skipped ones come round again at the end."""
    later = Q(confidence__gt=after.confidence) | Q(confidence=after.confidence, pk__gt=after.pk)
    return flagged.filter(later).first() or flagged.exclude(pk=after.pk).first()
