"""A mistake that may recur in other references, such as one journal read as a title."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from models_ml.review.advice import labels_of
from models_ml.spans import Span
from models_ml.tag.words import split_words

_SHORTEST = 3  # letters; numbers and initials mean something else each time


class Fault(NamedTuple):
    text: str
    wrong: str  # empty for no field
    right: str


def _mistaken_for(span: Span, text: str, spans: Sequence[Span]) -> Counter[str]:
    words = [word for word in split_words(text) if span.start <= word[0] < span.end]
    return Counter(label for label in labels_of(words, spans) if label != span.label)


def faults(text: str, predicted: Sequence[Span], corrected: Sequence[Span]) -> list[Fault]:
    found = []
    for span in corrected:
        value = text[span.start : span.end]
        if sum(map(str.isalpha, value)) >= _SHORTEST and (wrong := _mistaken_for(span, text, predicted)):
            found.append(Fault(value, wrong.most_common(1)[0][0], span.label))
    return found


def recurrences(fault: Fault, text: str, spans: Sequence[Span]) -> tuple[Span, ...]:
    """The pin that mends the same fault in another reference, if it has it, as whole words."""
    start = text.find(fault.text)
    pin = Span(start, start + len(fault.text), fault.right)
    cuts_a_word = any(low < edge < high for low, high in split_words(text) for edge in pin[:2])
    return (pin,) if start >= 0 and not cuts_a_word and _mistaken_for(pin, text, spans) else ()
