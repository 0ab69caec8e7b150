"""Identical strings, and what one's correction can tell about another."""

from django.db.models import QuerySet

from annotation.models import Correction, Reference
from annotation.models.folding import fold
from annotation.selectors.current import inherits
from models_ml.records import Csl
from models_ml.spans import Span

ROLES = ("author", "editor", "translator", "contributor")


def twins(reference: Reference) -> QuerySet[Reference]:
    """The invented samples and the real documents never meet."""
    same = Reference.objects.filter(digest=reference.digest, text=reference.text, is_live=True)
    tagged = same.filter(prediction__isnull=False, document__is_sample=reference.document.is_sample)
    return tagged.exclude(pk=reference.pk)


def precedent(reference: Reference) -> Correction | None:
    """The latest correction of an identical string. A copy serves once its original's document is removed."""
    standing = Correction.objects.filter(pk__in=twins(reference).values("correction"), source=None)
    return standing.order_by("pk").last()


def carried(correction: Correction) -> Csl:
    """The typed values that hold wherever the string stands: how its printed names split, and its kind."""
    text = correction.reference.text
    printed = fold(text)

    def is_printed(names: list[dict[str, str]]) -> bool:
        parts = (fold(part).replace(".", "") for name in names for part in name.values())
        return all(part in printed.replace(".", "") for part in parts)

    repeats = inherits(text, [Span(*row) for row in correction.spans], {})
    return {
        key: value
        for key, value in correction.overrides.items()
        if (key in ROLES and is_printed(value) and (value or not repeats)) or (key == "type" and not repeats)
    }


def disputes(correction: Correction) -> bool:
    """Whether a value was typed that a copy would lack. Whom a dash stands for does not count."""
    typed = correction.overrides.keys() - carried(correction).keys()
    if typed and inherits(correction.reference.text, [Span(*row) for row in correction.spans], {}):
        typed -= {*ROLES, "type"}
    return bool(typed)
