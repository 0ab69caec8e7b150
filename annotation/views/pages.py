"""A PDF's pages, and adding a missed reference from one."""

from typing import Any

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from annotation.models import Document
from annotation.selectors import pictures
from annotation.services import mending, pages
from annotation.services.deciding import Act, RefusedError, StaleError
from annotation.views.access import user_of
from annotation.views.parameters import id_in, ids_in
from models_ml.documents import Box, UnreadableError
from models_ml.review.cutting import joined, without_marker


@require_safe
def image(request: HttpRequest, key: str, number: int) -> FileResponse:
    shown = get_object_or_404(Document, key=key)
    if not 1 <= number <= len(shown.page_sizes):
        raise Http404
    try:
        response = FileResponse(pages.image_of(shown, number - 1).open("rb"), content_type="image/png")
    except (UnreadableError, FileNotFoundError):
        raise Http404 from None
    response["Cache-Control"] = "private, max-age=3600"  # so that one loaded ahead is there when shown
    return response


def add_reference(request: HttpRequest, pk: int) -> HttpResponse:
    """Choosing lines asks for the form again, with their text and their place in the list filled in."""
    shown = get_object_or_404(Document, pk=pk, state=Document.State.DONE)
    number = min(id_in(request.GET, "page") or 1, len(shown.page_sizes))
    lines = pages.lines_of(shown, number - 1) if number else []
    values = request.POST if request.method == "POST" else request.GET
    ticked = sorted(index for index in set(ids_in(values, "line")) if index < len(lines))
    boxes, count = [lines[index][1] for index in ticked], shown.references.filter(is_live=True).count()
    text, after, error = values.get("text", ""), id_in(values, "after"), ""
    if request.method == "POST":
        try:
            piece = (" ".join(text.split()), boxes)
            action = mending.add(Act(user_of(request)), shown, piece, count if after is None else after)
            return redirect(f"{action.reference.get_absolute_url()}?list")
        except RefusedError as refusal:
            error = str(refusal)
        except StaleError:
            error = _("The document was read again meanwhile. Please look at it once more.")
    elif ticked:
        text = without_marker(joined([lines[index][0] for index in ticked]))
        after = pictures.position_before(shown, [box for _text, box in lines], ticked[0])
    context = {"document": shown, "text": text, "after": count if after is None else after, "count": count}
    if "HX-Request" in request.headers:
        return render(request, "document/add_fields.html", context)
    context |= {"error": error, **_page(shown, number, lines, ticked)}
    return render(request, "document/add.html", context, status=400 if error else 200)


def _page(shown: Document, number: int, lines: list[tuple[str, Box]], ticked: list[int]) -> dict[str, Any]:
    owners = pictures.owners(shown, [box for _text, box in lines])
    return {
        "picture": number and pictures.whole_page(shown, number - 1),
        "lines": [
            {
                "text": text,
                "rect": pictures.rect(box, 2),
                "owner": owners[index],
                "is_ticked": index in ticked,
            }
            for index, (text, box) in enumerate(lines)
        ],
    }
