import tempfile
from pathlib import PurePosixPath

from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from annotation.models import Document
from annotation.selectors.threshold import current_threshold
from annotation.selectors.training import corrected, mends
from annotation.services.export import TRAINING, WHAT, NotClearedError, export, whole_library
from annotation.views.parameters import id_in
from annotation.wording.exports import left_out
from models_ml.formats import FORMATS
from models_ml.records import Csl


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    threshold, scope = current_threshold(), whole_library()
    tallies = {what: tally(scope, threshold) for what, (_records, tally) in WHAT.items()}
    context = {
        **{what: {"tally": tally, "left_out": left_out(tally, what)} for what, tally in tallies.items()},
        "formats": FORMATS,
        "corrections": corrected(scope).count(),
        "mends": mends(scope).count(),
        "samples": Document.objects.filter(is_sample=True).order_by("name"),
    }
    return render(request, "export/index.html", context)


@require_safe
def download(request: HttpRequest) -> HttpResponseBase:
    what, format_name = request.GET.get("what", "references"), request.GET.get("format", "")
    if what not in WHAT or format_name not in {*FORMATS, *TRAINING}:
        raise Http404
    document = None
    if "document" in request.GET:
        document = get_object_or_404(Document, pk=id_in(request.GET, "document") or 0)
    skipped: list[tuple[Csl, str]] = []
    try:
        result = export(document, what, format_name, lambda item, why: skipped.append((item, why)))
    except NotClearedError as error:
        messages.warning(request, str(error))
        return redirect(document or "export")
    # Written out first: once a download has begun, there is no way to say that a record was skipped.
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    file.writelines(chunk.encode() for chunk in result.chunks)
    if skipped and "anyway" not in request.GET:
        file.close()
        return render(request, "export/skipped.html", {"skipped": skipped})
    file.seek(0)
    stem = PurePosixPath(document.name).stem if document else "bibweb"
    name = f"{stem}-{format_name if format_name in TRAINING else what}.{result.extension}"
    media_type = f"{result.media_type.partition(';')[0]}; charset=utf-8"
    return FileResponse(file, as_attachment=True, filename=name, content_type=media_type)
