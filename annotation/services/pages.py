"""A PDF's pages, drawn and read when somebody first looks at them.

The PDF library runs in a process of its own, so a request's thread may call it.
"""

import shutil
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.files.base import ContentFile
from django.db.models.fields.files import FieldFile

from annotation.models import Document, Page, Reference
from annotation.services.storable import storable
from models_ml.documents import Box, UnreadableError
from models_ml.pdf.images import render_pages
from models_ml.pdf.pages import page_lines
from models_ml.review.cutting import letters

DPI = 150
_processes = threading.Semaphore(2)


@contextmanager
def on_disk(document: Document) -> Iterator[Path]:
    """The storage may be remote, and the PDF library needs a path."""
    try:
        path = Path(document.file.path)
    except NotImplementedError:
        with document.file.open("rb") as stored, tempfile.NamedTemporaryFile(prefix="bibweb-") as copy:
            shutil.copyfileobj(stored, copy)
            copy.flush()
            yield Path(copy.name)
    else:
        yield path


def rounded(boxes: Iterable[Box]) -> list[list[float]]:
    return [[page, *(round(edge, 1) for edge in edges)] for page, *edges in boxes]


def image_of(document: Document, number: int) -> FieldFile:
    """Raises UnreadableError."""
    page, _ = Page.objects.get_or_create(document=document, number=number)
    if not page.image:
        with _processes, on_disk(document) as pdf:
            [drawn] = render_pages(pdf, [number], DPI)
        page.image.save(
            f"pages/{document.sha256[:2]}/{document.sha256}-{number}.png", ContentFile(drawn.png), False
        )
        if not Page.objects.filter(pk=page.pk, image="").update(image=page.image.name):
            page.image.delete(save=False)  # another request was quicker
            page.refresh_from_db()
    return page.image


def lines_of(document: Document, number: int) -> list[tuple[str, Box]]:
    """In reading order. A page that cannot be read has none."""
    page, _ = Page.objects.get_or_create(document=document, number=number)
    if page.lines is None:
        try:
            with _processes, on_disk(document) as pdf:
                page.lines = [[storable(text), *rounded([box])] for text, box in page_lines(pdf, number)]
        except UnreadableError:
            return []
        page.save(update_fields=["lines"])
    return [(text, Box(*box)) for text, box in page.lines]


def letters_by_line(reference: Reference) -> list[float]:
    """How many letters each of its boxes holds: counted if all are whole lines, else judged by length."""
    boxes = [Box(*box) for box in reference.boxes]
    lines = [line for page in {box.page for box in boxes} for line in lines_of(reference.document, page)]
    printed = [next((text for text, line in lines if _is_same(line, box)), "") for box in boxes]
    if all(printed):
        return list(map(letters, printed))
    lengths = [max(box.x1 - box.x0, box.y1 - box.y0, 1) for box in boxes]
    return [letters(reference.text) * length / sum(lengths) for length in lengths]


def _is_same(one: Box, other: Box) -> bool:
    return one.page == other.page and all(abs(a - b) < 4 for a, b in zip(one, other, strict=True))
