"""Search. Every word must occur somewhere, inside another word too, as Japanese needs."""

from django.db.models import Q, QuerySet

from annotation.models import Document, Reference
from annotation.models.folding import fold
from annotation.selectors.current import tagged
from annotation.selectors.documents import documents

MOST_WORDS = 20


def search(query: str) -> tuple[QuerySet[Document], QuerySet[Reference]]:
    words = [folded for word in query.split()[:MOST_WORDS] if (folded := fold(word[:500]))]
    matches = Q(*(Q(folded__contains=word) for word in words)) if words else Q(pk=None)
    return documents().filter(matches), tagged().filter(matches).select_related("document")
