import math
from collections.abc import Iterable, Sequence
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from annotation.models import Document
from annotation.selectors.pictures import Rect
from annotation.wording import decisions, documents
from annotation.wording.labels import NAMES
from annotation.wording.records import record_rows
from models_ml.tag.words import JAPANESE

register = template.Library()
register.filter("record_rows", record_rows)
register.filter("label_name", lambda label: NAMES[label])
register.filter("deed", lambda kind: decisions.ACTIONS.get(kind, kind))
register.filter("reason", lambda reason: decisions.REASONS[reason])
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
def chance(probability: float) -> str:
    return f"{probability:.0%}" if probability >= 0.01 else "<1%"


@register.filter
def fields(text: str, spans: Iterable[Sequence[Any]]) -> SafeString:
    """The text, with each field coloured and named."""
    done, parts = 0, []
    for start, end, label in spans:
        parts.append((text[done:start], label, NAMES[label], text[start:end]))
        done = end
    marked = format_html_join("", '{}<span class="field" data-label="{}" data-name="{}">{}</span>', parts)
    return format_html("{}{}", marked, text[done:])


@register.filter
def view_box(rect: Rect) -> str:
    return " ".join(f"{value:.1f}" for value in rect)


@register.filter
def place(rect: Rect) -> SafeString:
    """The attributes of an SVG shape."""
    return format_html('x="{}" y="{}" width="{}" height="{}"', *view_box(rect).split())
