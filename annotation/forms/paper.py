"""The document's own record. A field that is left alone keeps its predicted value exactly."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from annotation.forms.names import names_text, read_names
from annotation.forms.values import read_doi
from annotation.wording.records import KINDS
from models_ml.records import Csl

PLAIN = {"kind": "type", "title": "title", "journal": "container-title", "doi": "DOI", "abstract": "abstract"}


class PaperForm(forms.Form):
    version = forms.CharField(widget=forms.HiddenInput)
    title = forms.CharField(label=_("Title"), widget=forms.Textarea({"rows": 2}))
    authors = forms.CharField(
        label=_("Authors"),
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("One to a line: family name, comma, given name. An organisation has no comma."),
    )
    journal = forms.CharField(label=_("Published in"), required=False)
    year = forms.IntegerField(label=_("Year"), required=False, min_value=1000, max_value=2999)
    kind = forms.ChoiceField(label=_("Kind of work"))
    doi = forms.CharField(label=_("DOI"), required=False)
    abstract = forms.CharField(label=_("Abstract"), required=False, widget=forms.Textarea({"rows": 4}))

    def __init__(self, data: Any, record: Csl, version: str) -> None:
        self.record = {"type": "document", **record}
        initial = {field: self.record.get(key, "") for field, key in PLAIN.items()}
        initial["authors"] = names_text(record.get("author", []))
        initial["year"] = record.get("issued", {}).get("date-parts", [[None]])[0][0]
        super().__init__(data, initial={**initial, "version": version}, label_suffix="")
        kinds = {self.record["type"]: self.record["type"], **KINDS}
        self.fields["kind"] = forms.ChoiceField(label=_("Kind of work"), choices=list(kinds.items()))

    def clean_title(self) -> str:
        return re.sub(r"\s*\n\s*", " ", self.cleaned_data["title"])

    def clean_doi(self) -> str:
        return read_doi(self.cleaned_data["doi"])

    def csl(self) -> Csl:
        data = self.cleaned_data
        record = {**self.record, **{key: data[field] for field, key in PLAIN.items()}}
        record["author"] = read_names(data["authors"], self.record.get("author", []))
        if "year" in self.changed_data:
            record["issued"] = data["year"] and {"date-parts": [[data["year"]]]}
        return {key: value for key, value in record.items() if value}
