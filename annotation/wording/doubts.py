"""Why a reference was flagged, and which of its words to look at."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from annotation.models import Prediction
from models_ml.records import Doubt, Word

DOUBTS = {
    "boundary": _("It may start or end in the wrong place, or have been misread from the page."),
    "script": _("It is written in a script that the model knows little of."),
    "too_long": _("It is far too long to be one reference."),
    "not_one_reference": _("It may not be one whole reference."),
    "inherited": _("It takes names from the reference before it, which was in doubt."),
    "name_list": _("It is unclear where one name ends and the next begins."),
    "name_split": _("It is unclear which part is the family name."),
    "repeated_author": _("It repeats an earlier author, but the reference before it names none."),
    "repeated_work": _("It points to an earlier work, but the reference before it names none."),
    "year": _("The year does not look like a year."),
    "date": _("The date could not be read."),
    "two_years": _("It has two different years."),
    "two_titles": _("It has two titles."),
    "two_works": _("It may be two references run together."),
    "pages": _("The page range runs backwards."),
    "doi": _("The DOI is not well formed, or there are two."),
    "url": _("The web address is not well formed."),
    "isbn": _("The ISBN has a wrong length or check digit."),
    "issn": _("The ISSN has a wrong check digit."),
    "no_journal": _("It has a volume and pages, but no journal or publisher."),
    "no_work": _("No title, journal or link names the work."),
}
OTHER_DOUBT = _("Something here does not look as it should.")
UNSURE_WORDS = _("The model is unsure of the underlined words.")
NOTICEABLE = 0.1  # the chance of being wrong at which a word is always marked
NEGLIGIBLE = 0.98  # a doubt's factor from which it is shown only if nothing else explains the flag


class Reason(NamedTuple):
    words: str
    excerpt: str = ""


def explain(text: str, prediction: Prediction, flagged: bool) -> tuple[list[Reason], list[tuple[int, int]]]:
    """The reasons, worst first, and the stretches of text to underline."""
    every = sorted((Doubt(*row) for row in prediction.doubts), key=lambda doubt: doubt.factor)
    words = [Word(*row) for row in prediction.words]
    worst = max((1 - word.probability for word in words), default=0)
    doubts = [doubt for doubt in every if doubt.factor < NEGLIGIBLE or (flagged and 1 - doubt.factor > worst)]
    # A flag can come from many small doubts. Then the largest of them are still the place to look.
    level = min(NOTICEABLE, worst / 2) if flagged and not doubts else NOTICEABLE
    marks = [(word.start, word.end) for word in words if 1 - word.probability > level]
    reasons = [Reason(str(UNSURE_WORDS))] if marks else []
    for doubt in doubts:
        is_part = 0 < doubt.end - doubt.start < len(text.strip())
        excerpt = text[doubt.start : doubt.end] if is_part else ""
        reasons.append(Reason(str(DOUBTS.get(doubt.kind, OTHER_DOUBT)), excerpt))
        if is_part:
            marks.append((doubt.start, doubt.end))
    return list(dict.fromkeys(reasons)), marks
