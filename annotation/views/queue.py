"""What waits for a person: flagged references, and documents to check."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from annotation.models import Document, Reference
from annotation.selectors.documents import documents, needs_check, summaries
from annotation.selectors.queue import queue
from annotation.selectors.threshold import current_threshold
from annotation.views.parameters import id_in, page_of


def onward(reference: Reference | None, document_id: int | None) -> str:
    """Where a librarian goes next, in the whole queue or in one document's part of it."""
    if reference:
        return reference.get_absolute_url() + (f"?document={document_id}" if document_id else "")
    return reverse("document", args=[document_id]) if document_id else reverse("queue")


@require_safe
def references(request: HttpRequest) -> HttpResponse:
    threshold = current_threshold()
    context = {
        "page": page_of(request, queue(threshold).select_related("document")),
        "threshold": threshold,
        "is_empty_library": not Document.objects.exists(),
    }
    return render(request, "review/queue.html", context)


@require_safe
def start(request: HttpRequest) -> HttpResponse:
    document_id = id_in(request.GET, "document")
    return redirect(onward(queue(current_threshold(), document_id).first(), document_id))


@require_safe
def documents_to_check(request: HttpRequest) -> HttpResponse:
    threshold = current_threshold()
    page = page_of(request, documents().filter(needs_check(threshold)).order_by("pk"))
    return render(request, "review/documents.html", {"page": page, "rows": summaries(page, threshold)})
