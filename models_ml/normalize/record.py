"""Runs the normalisers over a reference's spans."""

from collections.abc import Iterable
from hashlib import blake2b

from models_ml.normalize.containers import add_containers
from models_ml.normalize.dates import add_dates
from models_ml.normalize.fields import start_draft
from models_ml.normalize.identifiers import add_identifiers
from models_ml.normalize.imprint import add_imprint
from models_ml.normalize.kind import add_kind
from models_ml.normalize.links import add_links
from models_ml.normalize.numbering import add_numbering
from models_ml.normalize.pages import add_pages
from models_ml.normalize.people import add_people
from models_ml.normalize.remarks import add_remarks
from models_ml.normalize.repeats import add_repeated_people, add_repeated_work
from models_ml.normalize.script import add_language
from models_ml.normalize.titles import add_title
from models_ml.records import Csl, Doubt, Record
from models_ml.spans import Span

# Each may read what those before it wrote.
NORMALISERS = (
    add_repeated_people,
    add_people,
    add_links,
    add_title,
    add_remarks,
    add_containers,
    add_numbering,
    add_identifiers,
    add_pages,
    add_dates,
    add_imprint,
    add_language,
    add_repeated_work,
    add_kind,
)


def to_record(text: str, spans: Iterable[Span], previous: Csl | None = None) -> Record:
    """The CSL-JSON item for a labelled reference. `previous` is the item before it in the same list."""
    draft = start_draft(text, spans, previous)
    for normalise in NORMALISERS:
        normalise(draft)
    digest = blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()
    csl = {"id": f"ref-{digest}", "type": draft.csl["type"], **draft.csl}
    if notes := [note for _, note in sorted(draft.notes) if note]:
        csl["note"] = "; ".join(dict.fromkeys(notes))
    return Record(csl, _worst_of_each_kind(draft.doubts) if draft.doubts else ())


def _worst_of_each_kind(doubts: list[Doubt]) -> tuple[Doubt, ...]:
    """Doubts of one kind have one cause as a rule, so only one of them counts."""
    worst = {doubt.kind: doubt for doubt in sorted(doubts, key=lambda doubt: (-doubt.factor, -doubt.start))}
    return tuple(sorted(worst.values(), key=lambda doubt: doubt.start))
