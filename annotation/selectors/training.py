"""Corrections as training data."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from annotation.models import Document, Reference
from models_ml.tag.words import JAPANESE


def corrected(scope: QuerySet[Document]) -> QuerySet[Reference]:
    """The samples are invented, so they teach nothing."""
    reviewed = Reference.objects.filter(is_live=True, correction__isnull=False)
    return reviewed.filter(document__in=scope.filter(is_sample=False))


def training_rows(scope: QuerySet[Document]) -> Iterator[dict[str, Any]]:
    rows = (
        corrected(scope).order_by("document_id", "position").values_list("key", "text", "correction__spans")
    )
    for key, text, spans in rows.iterator():
        lang = "ja" if JAPANESE.search(text) else "und"
        yield {"id": str(key), "source": "corrections", "lang": lang, "text": text, "spans": spans}
