from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from annotation.selectors.documents import summaries
from annotation.selectors.search import search
from annotation.selectors.threshold import current_threshold
from annotation.views.parameters import page_of

FIRST_DOCUMENTS = 5


@require_safe
def results(request: HttpRequest) -> HttpResponse:
    """The first few documents above the references, or the documents alone."""
    query, threshold = request.GET.get("q", "").strip(), current_threshold()
    documents, references = search(query)
    only_documents = "documents" in request.GET
    of_documents = page_of(request, documents) if only_documents else None
    context = {
        "query": query,
        "page": of_documents if only_documents else page_of(request, references),
        "rows": summaries(of_documents or documents[:FIRST_DOCUMENTS], threshold),
        "documents": documents.count(),
        "only_documents": only_documents,
        "threshold": threshold,
    }
    return render(request, "library/search.html", context)
