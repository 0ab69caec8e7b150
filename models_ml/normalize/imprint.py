"""Publisher and places."""

from collections.abc import Sequence

from models_ml.normalize.draft import Draft, Field
from models_ml.normalize.genres import kind_named
from models_ml.normalize.hyphens import mend_hyphens
from models_ml.normalize.titles import joined

_ISSUERS = ("publisher", "institution")


def add_imprint(draft: Draft) -> None:
    thesis = "genre" in draft.csl and kind_named(draft.csl["genre"]) == "thesis"
    for label in reversed(_ISSUERS) if thesis else _ISSUERS:
        if fields := draft.labelled(label):
            names = _listed(draft, fields)
            draft.put("publisher", names, fields[0]._replace(text=names))
    if not draft.labelled("location"):
        return
    # At a conference, only a place printed beside the publisher is the publisher's.
    beside: set[int] = set()
    for left, right in zip(draft.fields, draft.fields[1:], strict=False):
        if left.label in _ISSUERS:
            beside.add(right.start)
        if right.label in _ISSUERS and (":" in draft.text[left.end : right.start] or left.start in beside):
            beside.add(left.start)
    places: dict[str, list[Field]] = {}
    for field in draft.labelled("location"):
        at_event = draft.labelled("conference") and field.start not in beside
        places.setdefault("event-place" if at_event else "publisher-place", []).append(field)
    for key, fields in places.items():
        draft.csl[key] = _listed(draft, fields)


def _listed(draft: Draft, fields: Sequence[Field]) -> str:
    return "; ".join(dict.fromkeys(mend_hyphens(field.text) for field in joined(draft, fields)))
