"""What the review screen sends."""

from dataclasses import dataclass, field
from typing import Any

from django import forms

from annotation.services.storable import storable
from models_ml.labels import LABELS
from models_ml.spans import Span, checked_spans


@dataclass(frozen=True, slots=True)
class Draft:
    """A librarian's work on one reference. Without `pins`, the model has no say in its labels."""

    spans: tuple[Span, ...]
    pins: tuple[Span, ...] | None = None
    typed: dict[str, str] = field(default_factory=dict)


class DraftForm(forms.Form):
    draft = forms.JSONField()
    decode = forms.BooleanField(required=False)

    def __init__(self, data: Any, text: str) -> None:
        super().__init__(data)
        self.printed = text

    def clean_draft(self) -> Draft:
        try:
            spans, pins, typed = (self.cleaned_data["draft"][key] for key in ("spans", "pins", "typed"))
            if not isinstance(spans, list) or not all(isinstance(value, str) for value in typed.values()):
                raise TypeError("spans must be a list, and typed values strings")
            return Draft(checked_spans(self.printed, spans), pins and self._pins(pins), storable(typed))
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise forms.ValidationError(f"The draft is malformed: {error}") from None

    def _pins(self, rows: list[list[Any]]) -> tuple[Span, ...]:
        """Like spans, but one may have no label."""
        checked_spans(self.printed, [[start, end, label or LABELS[0]] for start, end, label in rows])
        return tuple(Span(start, end, label or "") for start, end, label in rows)


class DecisionForm(DraftForm):
    kind = forms.ChoiceField(
        choices=[(kind, kind) for kind in ("save", "retype", "split", "merge", "discard")]
    )
    token = forms.UUIDField()
    version = forms.CharField()
    seconds = forms.FloatField(required=False, min_value=0)
    text = forms.CharField(required=False)  # to retype
    at = forms.IntegerField(required=False, min_value=0)  # to split
    neighbour = forms.RegexField(r"^\d{1,17}\.\d+\.\d+$", required=False)  # its version, to merge
