"""What every export format has in common."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol

from models_ml.records import Csl

OnError = Callable[[Csl, str], None]


class Writer(Protocol):
    def __call__(
        self, items: Iterable[Csl], on_error: OnError, *, organisation: str | None = None
    ) -> Iterator[str]:
        """Yields the file in pieces. `organisation` is the library's MARC organisation code."""


@dataclass(frozen=True, slots=True)
class Format:
    """`extension` has no dot."""

    label: str
    extension: str
    media_type: str
    write: Writer


def rendered(items: Iterable[Csl], render: Callable[[Csl], str], on_error: OnError) -> Iterator[str]:
    """Renders each item. One that the format cannot hold is reported and skipped, so the file stays whole."""
    for item in items:
        try:
            if item.get("id") in (None, "") or not item.get("type"):
                raise ValueError("the record has no id or no type")
            text = render(item)
        except ValueError as error:
            on_error(item, str(error))
        except (TypeError, AttributeError, LookupError) as error:
            on_error(item, f"the record is not valid CSL-JSON: {error}")
        else:
            yield text
