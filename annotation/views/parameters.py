from typing import TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest, QueryDict

Row = TypeVar("Row", bound=Model)


def id_in(values: QueryDict, name: str) -> int | None:
    """An optional row id from a query string or a form."""
    return next(iter(ids_in(values, name)), None)


def ids_in(values: QueryDict, name: str) -> list[int]:
    return [int(value) for value in values.getlist(name) if value.isdecimal() and len(value) < 18]


def page_of(request: HttpRequest, rows: QuerySet[Row], size: int = 50) -> "Page[Row]":
    return Paginator(rows, size).get_page(request.GET.get("page"))
