from typing import TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest, QueryDict

Row = TypeVar("Row", bound=Model)


def id_in(values: QueryDict, name: str) -> int | None:
    """An optional row id from a query string or a form."""
    value = values.get(name, "")
    return int(value) if value.isdecimal() and len(value) < 18 else None


def page_of(request: HttpRequest, rows: QuerySet[Row], size: int = 50) -> "Page[Row]":
    return Paginator(rows, size).get_page(request.GET.get("page"))
