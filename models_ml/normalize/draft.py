"""What the normalisers read and write."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, NamedTuple

from models_ml.normalize.doubts import FACTORS
from models_ml.records import Csl, Doubt


class Field(NamedTuple):
    """A span with its cleaned text."""

    start: int
    end: int
    label: str
    text: str


class Draft:
    """A record in the making. Normalisers only add to it: none changes what another wrote."""

    __slots__ = ("text", "fields", "previous", "csl", "doubts", "notes", "_by_label")

    def __init__(self, text: str, fields: list[Field], previous: Csl | None) -> None:
        self.text = text
        self.fields = fields
        self.previous = previous or {}
        self.csl: Csl = {}
        self.doubts: list[Doubt] = []
        self.notes: list[tuple[int, str]] = []
        self._by_label: dict[str, list[Field]] = {}
        for field in fields:
            self._by_label.setdefault(field.label, []).append(field)

    def labelled(self, label: str) -> Sequence[Field]:
        return self._by_label.get(label, ())

    def before(self, field: Field, width: int = 30) -> str:
        return self.text[max(0, field.start - width) : field.start]

    def gap_before(self, field: Field) -> str:
        """The end of the unlabelled text before the field, where its cue words stand."""
        index = bisect_left(self.fields, (field.start,))
        floor = self.fields[index - 1].end if index else 0
        return self.text[max(floor, field.start - 30) : field.start]

    def after(self, field: Field, width: int = 30) -> str:
        return self.text[field.end : field.end + width]

    def put(self, key: str, value: Any, field: Field) -> bool:
        """The first value for a key wins. A later one that differs goes to the note, and gives False."""
        if not value or self.csl.setdefault(key, value) == value:
            return True
        self.note(field)
        return False

    def note(self, field: Field, text: str | None = None) -> None:
        self.notes.append((field.start, field.text if text is None else text))

    def doubt(self, kind: str, field: Field, factor: float | None = None) -> None:
        self.doubts.append(Doubt(kind, field.start, field.end, FACTORS[kind] if factor is None else factor))
