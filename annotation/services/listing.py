"""Storing a document's list. A second reading keeps all that people did to the first."""

from collections import defaultdict, deque
from collections.abc import Sequence

from django.db.models import Q

from annotation.models import Document, Reference
from annotation.services.pages import rounded
from annotation.services.storable import storable
from models_ml.documents import FoundReference


def store_list(document: Document, found: Sequence[FoundReference]) -> None:
    """A string that is found again keeps its key, and any correction or mend. What people added stays."""
    rows = document.references.all()
    retired = set(
        rows.filter(retired_by__isnull=False, retired_by__undone_by=None).values_list("pk", flat=True)
    )
    made = set(rows.filter(made_by__isnull=False).values_list("pk", flat=True))
    old = list(
        rows.filter(Q(is_live=True) | Q(pk__in=retired)).select_for_update(no_key=True).order_by("slot")
    )
    earlier: dict[str, deque[Reference]] = defaultdict(deque)
    for reference in sorted(old, key=lambda reference: reference.pk in made):
        earlier[reference.text].append(reference)

    placed: list[tuple[int, Reference]] = []
    found_at: dict[int, int] = {}
    for index, each in enumerate(found):
        reference = Reference.of(storable(each.text), document=document)
        if same := earlier[reference.text]:
            before = same.popleft()
            reference.key, found_at[before.pk] = before.key, index
            if before.revision or before.pk in retired or before.pk in made:
                reference = before
        reference.found_confidence, reference.boxes = each.confidence, rounded(each.boxes)
        reference.linked_doi = storable(each.doi)
        placed.append((index, reference))
    index = -1
    for reference in old:  # people's own go after whatever they followed
        index = found_at.get(reference.pk, index)
        if reference.pk not in found_at and (reference.pk in made or reference.pk in retired):
            placed.append((index, reference))

    ordered, position = [reference for _, reference in sorted(placed, key=lambda pair: pair[0])], 0
    for slot, reference in enumerate(ordered, 1):
        position += reference.is_live
        reference.slot, reference.position = slot, position
    rows.filter(is_live=True).update(is_live=False)
    changed = ["is_live", "slot", "position", "boxes", "linked_doi", "found_confidence"]
    Reference.objects.bulk_update([each for each in ordered if each.pk], changed, batch_size=500)
    Reference.objects.bulk_create([each for each in ordered if not each.pk], batch_size=500)
