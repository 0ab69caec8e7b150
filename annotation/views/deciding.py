"""The review screen's decisions. Each has a token, so the browser may send it again until it is answered."""

from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.forms.review import DecisionForm, Draft
from annotation.forms.values import read_typed
from annotation.models import Action, Correction, Reference
from annotation.selectors.alike import alike
from annotation.selectors.current import build_record, overrides_of, previous_record, successor
from annotation.selectors.threshold import current_threshold
from annotation.services import mending, review, undoing
from annotation.services.deciding import Act, RefusedError, StaleError
from annotation.views.access import user_of
from annotation.views.item import render_item
from annotation.wording.decisions import CANNOT_UNDO
from models_ml.review.advice import LONGEST
from models_ml.review.cutting import moved


@require_POST
def decide(request: HttpRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(Reference, pk=pk)
    form = DecisionForm(request.POST, shown.text)
    if not form.is_valid():
        return JsonResponse({"said": _said(request, refusal=form.errors.as_text())}, status=400)
    data = form.cleaned_data
    sent_before = Action.objects.filter(token=data["token"])
    try:
        action = sent_before.first() or _do(
            Act(user_of(request), data["token"], data["seconds"]), shown, data
        )
    except StaleError:
        if raced := sent_before.first():  # another tab sent the same at the same time
            return _answer(request, raced, data["draft"])
        return _refuse(request, shown, data["draft"])
    except RefusedError as error:
        return _refuse(request, shown, data["draft"], str(error))
    except forms.ValidationError as error:
        return _refuse(request, shown, data["draft"], error.messages[0])
    return _answer(request, action, data["draft"])


def _do(act: Act, shown: Reference, data: dict[str, Any]) -> Action:
    seen, draft = (shown, data["version"]), data["draft"]
    match data["kind"]:
        case "retype":
            return mending.retype(act, seen, data["text"])
        case "split":
            return mending.split(act, seen, data["at"] or 0)
        case "merge":
            neighbour = get_object_or_404(Reference, pk=data["neighbour"].partition(".")[0] or 0)
            return mending.merge(act, seen, (neighbour, data["neighbour"]))
        case "discard":
            return mending.discard(act, seen)
    from_labels = build_record(shown.text, draft.spans, {}, previous_record(shown), shown.linked_doi)
    overrides = read_typed(draft.typed, from_labels, overrides_of(shown))
    return review.correct(act, *seen, draft.spans, overrides, draft.pins)


def _carried_over(draft: Draft, old: Reference, new: Reference) -> Draft | None:
    """The labels that a person set outlast a change to the text."""
    if old.text == new.text:
        return draft
    if max(len(old.text), len(new.text)) > LONGEST:
        return None
    pins = moved(draft.spans if draft.pins is None else draft.pins, old.text, new.text)
    return (
        Draft(tuple(moved(draft.spans, old.text, new.text)), tuple(pins), draft.typed)
        if pins or draft.typed
        else None
    )


def _answer(request: HttpRequest, action: Action, draft: Draft) -> HttpResponse:
    copies = action.corrections.filter(origin=Correction.Origin.COPY).count()
    answer = {"said": _said(request, action=action, copies=copies)}
    if others := alike(action, current_threshold()):
        context = {"action": action, "count": len(others), "fault": others[0].faults[0]}
        answer["offer"] = render_to_string("review/offer.html", context, request)
    if made := action.made.filter(is_live=True).order_by("slot").first():
        draft = replace(draft, typed={}) if action.kind == Action.Kind.SPLIT else draft
        answer["item"] = render_item(made, draft=_carried_over(draft, action.reference, made))
    elif "list" in request.GET:
        for html in answer.values():
            messages.success(request, html)
    return JsonResponse(answer)


def _refuse(request: HttpRequest, shown: Reference, draft: Draft, why: str = "") -> HttpResponse:
    """The reference comes back as it stands now, with the librarian's work in the editor."""
    if why and shown.version != request.POST["version"]:
        why = ""  # it would come back at its new version, so the change must be shown first
    if not (now := successor(shown)):
        return JsonResponse({"said": _said(request, gone=shown)}, status=409)
    refusal = why or _("Not saved: this reference changed while you worked.")
    item = render_item(now, draft=_carried_over(draft, shown, now), refusal=refusal, is_stale=not why)
    return JsonResponse({"said": "", "item": item}, status=409)


def _said(request: HttpRequest, **context: Any) -> str:
    return render_to_string("review/said.html", context, request)


class UndoForm(forms.Form):
    token = forms.UUIDField()


@require_POST
def undo(request: HttpRequest) -> HttpResponse:
    """Takes back the decision with that token, and returns to its reference."""
    form, user = UndoForm(request.POST), user_of(request)
    action = (
        Action.objects.filter(token=form.cleaned_data["token"], user=user).first()
        if form.is_valid()
        else None
    )
    try:
        if action is None:
            raise StaleError
        undoing.undo(Act(user), action)
    except StaleError:
        return JsonResponse({"said": _said(request, refusal=CANNOT_UNDO)}, status=409)
    back = successor(action.reference)
    return JsonResponse(
        {"said": _said(request, undone=action), "item": back and render_item(back), "offer": ""}
    )
