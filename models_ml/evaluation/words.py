"""Whether a tagged reference is wholly right, judged word by word against gold spans."""

from collections.abc import Sequence

from models_ml.spans import Span
from models_ml.tag.words import WORD

# The published figures merge the labels into nine classes; those not named here are a class each.
_CLASS_OF = (
    dict.fromkeys(["editor", "translator", "author_other"], "author")
    | dict.fromkeys(["number", "page"], "volume")
    | dict.fromkeys(["location", "url", "doi", "identifier", "series", "edition", "institution"], "other")
    | {"booktitle": "title", "conference": "journal"}
)
# These may stand inside a gold span, but count as delimiters.
_CUES = {"al", "and", "doi", "et", "in", "issue", "nr", "und", "hg", "hrsg", "vol", "volume"}
_CUES |= {stem + plural for stem in ("ed", "editor", "no", "page") for plural in ("", "s")} | {"p", "pp"}


def is_right(
    text: str, gold: Sequence[tuple[int, int, str]], spans: Sequence[Span], coarse: bool = False
) -> bool:
    """Every word inside a gold span has an admissible label. Delimiters are not judged."""
    classes = _CLASS_OF if coarse else {}
    given = {at: classes.get(label, label) for start, end, label in spans for at in range(start, end)}
    for start, end, labels in gold:
        admissible = {classes.get(label, label) for label in labels.split("|")}
        for word in WORD.finditer(text, start, end):
            if given.get(word.start()) not in admissible and word[0].lower() not in _CUES:
                return False
    return True
