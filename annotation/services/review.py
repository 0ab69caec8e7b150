"""Accepting and correcting references."""

from collections.abc import Sequence

from django.db import transaction

from annotation.models import Action, Correction, Reference
from annotation.selectors.alike import Proposal
from annotation.selectors.current import overrides_of, spans_of
from annotation.services import copies
from annotation.services.deciding import Act, append, let_stand, locked
from models_ml.records import Csl
from models_ml.spans import Span


@transaction.atomic
def correct(act: Act, reference: Reference, version: str, spans: Sequence[Span], overrides: Csl) -> Action:
    [reference] = locked([(reference, version)])
    is_same = (tuple(spans), overrides) == (spans_of(reference), overrides_of(reference))
    action = act.record(Action.Kind.ACCEPT if is_same else Action.Kind.CORRECT, reference)
    _save(action, reference, spans, overrides, Correction.Origin.REVIEW)
    return action


@transaction.atomic
def correct_together(act: Act, proposals: Sequence[Proposal]) -> Action:
    references = locked([(each.reference, each.reference.version) for each in proposals])
    action = act.record(Action.Kind.TOGETHER, references[0])
    for reference, each in zip(references, proposals, strict=True):
        _save(action, reference, each.spans, {}, Correction.Origin.TOGETHER)
    return action


def _save(action: Action, reference: Reference, spans: Sequence[Span], overrides: Csl, origin: str) -> None:
    correction = append(reference, spans, overrides, origin=origin, action=action, user=action.user)
    let_stand(reference, correction)
    copies.spread(correction)
