from typing import Any

from django import forms

from annotation.forms.names import names_text, read_names
from annotation.wording.records import FIELDS
from models_ml.records import Csl
from models_ml.spans import Span, checked_spans

ROLES = ("author", "editor", "translator", "contributor")


class ReviewForm(forms.Form):
    """The labels and names that a librarian set, and the version of the reference that they saw."""

    spans = forms.JSONField(required=False)
    revision = forms.IntegerField(min_value=0)
    prediction = forms.IntegerField()

    def __init__(self, data: Any, text: str) -> None:
        super().__init__(data)
        self.text = text
        for role in ROLES:
            self.fields[role] = forms.CharField(required=False)
            self.fields[f"{role}_from_labels"] = forms.CharField(required=False)

    def clean_spans(self) -> tuple[Span, ...]:
        rows = self.cleaned_data["spans"]
        if not isinstance(rows, list):
            raise forms.ValidationError("spans must be a list of [start, end, label]")
        try:
            return checked_spans(self.text, rows)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None

    def overrides(self, from_labels: Csl) -> Csl:
        """Only names that were typed over count. The others keep following the labels."""
        data = self.cleaned_data
        return {
            role: read_names(data[role], from_labels.get(role, []))
            for role in ROLES
            if data[role].splitlines() != data[f"{role}_from_labels"].splitlines()
        }


def record_panel(from_labels: Csl, overrides: Csl) -> dict[str, Any]:
    """The record beside the editor: its names, which can be typed over, and the rest."""
    record = {**from_labels, **overrides}
    names = [
        {
            "role": role,
            "heading": FIELDS[role],
            "text": names_text(record[role]),
            "from_labels": names_text(from_labels.get(role, [])),
            "rows": max(1, min(len(record[role]), 8)),
        }
        for role in ROLES
        if role in record
    ]
    return {"names": names, "record": {key: value for key, value in record.items() if key not in ROLES}}
