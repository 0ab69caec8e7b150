"""Why a reference was flagged, and which of its words to look at."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from annotation.wording.labels import NAMES
from models_ml.records import Doubt
from models_ml.review.advice import Advice, Question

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
EITHER = _("%(label)s or %(rival)s?")
OR_NOTHING = _("%(label)s or no field?")
NEGLIGIBLE = 0.98  # a doubt's factor from which it is not worth a sentence
# The tagger and the segmenter raise these. The others follow from the labels, and go when those are mended.
LASTING = {"boundary", "script", "too_long", "not_one_reference", "inherited"}


class Reason(NamedTuple):
    words: str
    start: int = 0
    end: int = 0
    excerpt: str = ""


def explain(text: str, advice: Advice, predicted: Iterable[Doubt]) -> list[Reason]:
    """The questions about labels, then the other doubts, each the worst first."""
    reasons = [
        Reason(_ask(each), each.start, each.end, text[each.start : each.end]) for each in advice.questions
    ]
    doubts = [
        *advice.doubts,
        *(doubt for doubt in predicted if doubt.kind in LASTING or doubt.kind not in DOUBTS),
    ]
    for kind, start, end, factor in sorted(doubts, key=lambda doubt: doubt.factor):
        if factor < NEGLIGIBLE:
            excerpt = text[start:end] if end - start < len(text.strip()) else ""
            reasons.append(Reason(str(DOUBTS.get(kind, OTHER_DOUBT)), start, end, excerpt))
    return reasons


def _ask(question: Question) -> str:
    if not (question.label and question.rival):
        return OR_NOTHING % {"label": NAMES[question.label or question.rival]}
    rival = str(NAMES[question.rival])
    return EITHER % {"label": NAMES[question.label], "rival": rival if rival.isupper() else rival.lower()}
