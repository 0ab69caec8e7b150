import math

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from annotation.models import Document
from annotation.selectors.current import Current
from annotation.wording import documents
from annotation.wording.labels import NAMES
from annotation.wording.records import record_rows
from models_ml.tag.words import JAPANESE

register = template.Library()
register.filter("record_rows", record_rows)
register.filter("failure", documents.failure)
register.filter("warnings", documents.warnings)


@register.filter
def status(document: Document) -> str:
    return str(documents.STATUSES[document.status])


@register.filter
def percent(probability: float) -> str:
    """Rounded down, so that a flagged reference never seems to reach the threshold."""
    return f"{math.floor(round(probability * 1000, 6)) / 10:g}%"


@register.filter
def language(text: str) -> str:
    """Without it, browsers may draw kanji in their Chinese forms."""
    return "ja" if JAPANESE.search(text or "") else ""


@register.filter
def fields(current: Current) -> SafeString:
    """The text, with each field coloured and named."""
    text, done, parts = current.reference.text, 0, []
    for start, end, label in current.spans:
        parts.append((text[done:start], label, NAMES[label], text[start:end]))
        done = end
    marked = format_html_join("", '{}<span class="field" data-label="{}" data-name="{}">{}</span>', parts)
    return format_html("{}{}", marked, text[done:])
