"""The review page of one reference."""

import json
from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotation.forms.review import ReviewForm, record_panel
from annotation.models import Reference
from annotation.selectors.current import (
    build_record,
    current_range,
    overrides_of,
    previous_record,
    spans_of,
    tagged,
)
from annotation.selectors.queue import next_in, queue
from annotation.selectors.threshold import current_threshold
from annotation.services import review
from annotation.views.access import user_of
from annotation.views.document import PAGE_SIZE
from annotation.views.parameters import id_in
from annotation.views.queue import onward
from annotation.wording.doubts import explain
from annotation.wording.labels import GROUPS
from models_ml.records import Csl
from models_ml.spans import Span


def reference(request: HttpRequest, pk: int) -> HttpResponse:
    shown = _live_version(pk)
    if request.method != "POST":
        return _page(request, shown, spans_of(shown), overrides_of(shown))
    form = ReviewForm(request.POST, shown.text)
    if not form.is_valid():
        return HttpResponseBadRequest(form.errors.as_text(), content_type="text/plain")
    data = form.cleaned_data
    overrides = form.overrides(_from_labels(shown, data["spans"]))
    after = _after(request, shown)
    try:
        review.correct(
            shown.pk,
            user_of(request),
            data["spans"],
            overrides,
            revision=data["revision"],
            prediction_id=data["prediction"],
        )
    except review.StaleError:
        return _page(request, _live_version(pk), data["spans"], overrides, is_stale=True)
    return redirect(after)


@require_POST
def preview(request: HttpRequest, pk: int) -> HttpResponse:
    """The record that the labels on screen would give."""
    shown = _live_version(pk)
    form = ReviewForm(request.POST, shown.text)
    if not form.is_valid():
        return HttpResponseBadRequest(form.errors.as_text(), content_type="text/plain")
    record = _from_labels(shown, form.cleaned_data["spans"])
    return render(request, "review/record.html", record_panel(record, form.overrides(record)))


def _from_labels(shown: Reference, spans: Sequence[Span]) -> Csl:
    return build_record(shown.text, spans, {}, previous_record(shown))


def _live_version(pk: int) -> Reference:
    """If the document has been read again since, this is the same string's successor."""
    asked = get_object_or_404(Reference, pk=pk)
    return get_object_or_404(tagged(), key=asked.key, text=asked.text)


def _after(request: HttpRequest, shown: Reference) -> str:
    """The next in the queue. One that was opened from its list leads back to its place there."""
    document_id = id_in(request.GET, "document")
    flagged = queue(current_threshold(), document_id)
    if "list" in request.GET:
        page = (shown.position - 1) // PAGE_SIZE + 1
        return f"{shown.document.get_absolute_url()}?page={page}#reference-{shown.position}"
    return onward(next_in(flagged, shown), document_id)


def _page(
    request: HttpRequest, shown: Reference, spans: Sequence[Span], overrides: Csl, is_stale: bool = False
) -> HttpResponse:
    threshold = current_threshold()
    around = current_range(shown.document_id, shown.position - 1, shown.position + 1, threshold)
    before, current, following = (
        next((each for each in around if each.reference.position == shown.position + step), None)
        for step in (-1, 0, 1)
    )
    assert current and shown.prediction
    reasons, marks = ([], []) if shown.correction else explain(shown.text, shown.prediction, current.flagged)
    words = [word[:2] for word in shown.prediction.words]
    context = {
        "reference": shown,
        "current": current,
        "before": before,
        "following": following,
        "reasons": reasons,
        "editor": json.dumps({"text": shown.text, "spans": spans, "words": words, "doubtful": marks}),
        **record_panel(_from_labels(shown, spans), overrides),
        "groups": GROUPS,
        "left": queue(threshold, id_in(request.GET, "document")).count(),
        "skip_url": _after(request, shown),
        "is_stale": is_stale,
    }
    return render(request, "review/reference.html", context, status=409 if is_stale else 200)
