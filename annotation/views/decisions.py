"""A librarian's recent decisions, and mending other references in the same way."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from annotation.models import Correction
from annotation.selectors.alike import alike, proposal
from annotation.selectors.history import recent_decisions
from annotation.selectors.threshold import current_threshold
from annotation.services import review, undoing
from annotation.services.deciding import Act, StaleError
from annotation.views.access import user_of
from annotation.views.parameters import page_of
from annotation.wording.decisions import CANNOT_UNDO


@require_safe
def decisions(request: HttpRequest) -> HttpResponse:
    page = page_of(request, recent_decisions(user_of(request)), 25)
    counts = (
        Correction.objects.filter(action__in=list(page))
        .values_list("action")
        .annotate(
            copies=Count("pk", filter=Q(origin=Correction.Origin.COPY)),
            together=Count("pk", filter=Q(origin=Correction.Origin.TOGETHER)),
        )
    )
    by_action = {pk: rest for pk, *rest in counts}
    rows = [(action, *by_action.get(action.pk, (0, 0))) for action in page]
    return render(request, "review/decisions.html", {"page": page, "rows": rows})


@require_POST
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    user = user_of(request)
    try:
        undoing.undo(Act(user), get_object_or_404(recent_decisions(user), pk=pk))
        messages.success(request, _("The decision is undone."))
    except StaleError:
        messages.warning(request, CANNOT_UNDO)
    return redirect("decisions")


def together(request: HttpRequest, pk: int) -> HttpResponse:
    """A preview of the references with the same fault. Those that are ticked are saved as shown."""
    user = user_of(request)
    action = get_object_or_404(recent_decisions(user), pk=pk)
    others = alike(action, current_threshold())
    back = action.reference.document.get_absolute_url() if "list" in request.GET else reverse("start-review")
    back += "" if "list" in request.GET else f"?{request.GET.urlencode()}"
    if request.method == "POST":
        ticked = set(request.POST.getlist("version"))
        chosen = [proposal(each) for each in others if each.reference.version in ticked]
        try:
            if len(chosen) < len(ticked):
                raise StaleError
            if count := len(chosen):
                review.correct_together(Act(user), chosen)
                said = ngettext("%d reference is mended.", "%d references are mended.", count)
                messages.success(request, said % count)
            return redirect(back)
        except StaleError:
            messages.warning(request, _("Not saved: some of them changed meanwhile. Please look once more."))
            return redirect(request.get_full_path())
    context = {
        "faults": list(dict.fromkeys(fault for each in others for fault in each.faults)),
        "proposals": [proposal(each) for each in others],
        "back": back,
    }
    return render(request, "review/together.html", context)
