"""The first page: adding documents, and the list of them."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from annotation import limits
from annotation.models import Batch, Document
from annotation.models.documents import FINISHED
from annotation.selectors.documents import documents, summaries
from annotation.selectors.threshold import current_threshold
from annotation.services import ingest, samples
from annotation.views.access import user_of
from annotation.views.parameters import id_in, page_of
from annotation.wording.refusals import too_large


def _listing(request: HttpRequest) -> dict[str, Any]:
    only_failed = request.GET.get("show") == "failed"
    failed = documents().filter(state=Document.State.FAILED)
    page = page_of(request, failed if only_failed else documents())
    return {
        "page": page,
        "rows": summaries(page, current_threshold()),
        "unfinished": Document.objects.exclude(state__in=FINISHED).count(),
        "failed": failed.count(),
        "only_failed": only_failed,
        "has_samples": Document.objects.filter(is_sample=True).exists(),
    }


@require_safe
def library(request: HttpRequest) -> HttpResponse:
    limit = {"file_bytes": limits.FILE_BYTES, "too_large": too_large(limits.FILE_BYTES)}
    return render(request, "library/index.html", {**_listing(request), **limit})


@require_safe
def document_list(request: HttpRequest) -> HttpResponse:
    return render(request, "library/poll.html", _listing(request))


@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    """The page's script sends one file at a time, naming the batch that the first one began."""
    user = user_of(request)
    batch = Batch.objects.filter(pk=id_in(request.POST, "batch") or 0, user=user).first()
    batch = batch or Batch.objects.create(user=user)
    outcomes = [
        outcome
        for file in request.FILES.getlist("files")
        for outcome in ingest.add_file(batch, file.name or "", file)
    ]
    response = render(request, "library/outcomes.html", {"outcomes": outcomes})
    response["Bibweb-Batch"] = batch.pk
    return response


def paste(request: HttpRequest) -> HttpResponse:
    text, name, error = request.POST.get("text", ""), request.POST.get("name", "").strip(), ""
    if text.strip():
        outcome = ingest.add_text(Batch.objects.create(user=user_of(request)), name, text)
        if outcome.document:
            if not outcome.is_new:
                messages.info(request, _("This list was already in the library."))
            return redirect(outcome.document)
        error = outcome.refusal
    elif request.method == "POST":
        error = _("Paste at least one reference.")
    return render(request, "library/paste.html", {"text": text, "name": name, "error": error})


@require_POST
def add_samples(request: HttpRequest) -> HttpResponse:
    samples.add_samples(user_of(request))
    return redirect("library")


@require_POST
def remove_samples(request: HttpRequest) -> HttpResponse:
    samples.remove_samples()
    messages.success(request, _("The samples are removed."))
    return redirect("library")
