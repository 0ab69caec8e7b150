from typing import Any

from django import forms

from models_ml.spans import Span, checked_spans


class SpansForm(forms.Form):
    """The labels that a librarian set, and the version of the reference that they saw."""

    spans = forms.JSONField(required=False)
    revision = forms.IntegerField(min_value=0)
    prediction = forms.IntegerField()

    def __init__(self, data: Any, text: str) -> None:
        super().__init__(data)
        self.text = text

    def clean_spans(self) -> tuple[Span, ...]:
        rows = self.cleaned_data["spans"]
        if not isinstance(rows, list):
            raise forms.ValidationError("spans must be a list of [start, end, label]")
        try:
            return checked_spans(self.text, rows)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
