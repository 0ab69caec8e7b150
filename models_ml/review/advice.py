"""What to show a librarian about one labelling: where to look, and what else it might be."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from models_ml.normalize.record import to_record
from models_ml.records import Csl, Doubt
from models_ml.review.steering import CHOICES, Steered
from models_ml.spans import Span
from models_ml.tag.words import WORD

MOST_ALTERNATIVES = 6
MOST_QUESTIONS = 5
LONGEST = 5000  # characters; decoding more would make each key wait
_READINGS_TRIED = 40
_UNLIKELY = 1e-4
# The chance of being wrong at which a word is always marked, and that below which it never is.
_NOTICEABLE, _NEGLIGIBLE = 0.1, 0.01


class Question(NamedTuple):
    """Words that have `label`, and may be `rival`. Either may be empty, for no field."""

    start: int
    end: int
    label: str
    rival: str
    chance: float  # that the label is wrong


class Alternative(NamedTuple):
    """Another reading. `changes` are the stretches that it labels differently."""

    spans: tuple[Span, ...]
    changes: tuple[Span, ...]
    probability: float


class Advice(NamedTuple):
    spans: tuple[Span, ...]
    questions: tuple[Question, ...] = ()  # the worst first
    alternatives: tuple[Alternative, ...] = ()
    doubts: tuple[Doubt, ...] = ()  # about the record

    def stops(self, text: str) -> list[tuple[int, int]]:
        """The stretches to mark, in the order in which Tab visits them."""
        parts = [doubt for doubt in self.doubts if 0 < doubt.end - doubt.start < len(text.strip())]
        return list(dict.fromkeys([each[:2] for each in self.questions] + [each[1:3] for each in parts]))


def advise(
    text: str, spans: Sequence[Span], pins: Sequence[Span], *, decode: bool, previous: Csl | None = None
) -> Advice:
    """With `decode`, the best reading around the pins takes the place of `spans`."""
    if len(text) > LONGEST or not WORD.search(text):
        return Advice(tuple(spans))
    steered = Steered(text, pins)
    spans = next(steered.readings()).spans if decode else tuple(spans)
    record, doubts = to_record(text, spans, previous)
    questions = sorted(_questions(steered, spans), key=lambda question: -question.chance)
    alternatives = islice(_alternatives(steered, spans, record, previous), MOST_ALTERNATIVES)
    return Advice(spans, tuple(questions[:MOST_QUESTIONS]), tuple(alternatives), doubts)


def fields_of(words: Sequence[tuple[int, int]], spans: Sequence[Span]) -> list[Span | None]:
    """The span in which each word starts."""
    at = {offset: span for span in spans for offset in range(span.start, span.end)}
    return [at.get(start) for start, _ in words]


def labels_of(words: Sequence[tuple[int, int]], spans: Sequence[Span]) -> tuple[str, ...]:
    return tuple(field.label if field else "" for field in fields_of(words, spans))


def _questions(steered: Steered, spans: Sequence[Span]) -> Iterator[Question]:
    words, chances, places = steered.words, steered.chances(), range(len(steered.words))
    fields, labels = fields_of(words, spans), labels_of(words, spans)
    own = [CHOICES.index(label) for label in labels]
    wrong = 1 - chances[places, own]
    chances[places, own] = -1
    # A flag can come from many small doubts. Then the largest of them are still the place to look.
    level = min(_NOTICEABLE, max(wrong.max() / 2, _NEGLIGIBLE))
    for (is_doubtful, _), group in groupby(places, lambda at: (wrong[at] > level, fields[at])):
        if is_doubtful:
            run = list(group)
            rival = CHOICES[chances[run].sum(axis=0).argmax()]
            yield Question(
                words[run[0]][0], words[run[-1]][1], labels[run[0]], rival, float(wrong[run].max())
            )


def _alternatives(
    steered: Steered, spans: Sequence[Span], record: Csl, previous: Csl | None
) -> Iterator[Alternative]:
    """A reading that only takes in or leaves out a word such as "Vol." is not worth a key."""
    words, shown = steered.words, labels_of(steered.words, spans)
    labellings, records = {shown}, [record]
    for reading in islice(steered.readings(), _READINGS_TRIED):
        labels = labels_of(words, reading.spans)
        if reading.probability < _UNLIKELY:
            return
        if labels in labellings:
            continue
        labellings.add(labels)
        other = to_record(steered.text, reading.spans, previous).csl
        swaps_labels = any(old and new and old != new for old, new in zip(shown, labels, strict=True))
        if other not in records or (swaps_labels and other == record):
            records.append(other)
            yield Alternative(reading.spans, changes(words, shown, reading.spans), reading.probability)


def changes(
    words: Sequence[tuple[int, int]], labels: Sequence[str], spans: Sequence[Span]
) -> tuple[Span, ...]:
    """The runs of words that `spans` label otherwise than `labels` do."""
    fields, new = fields_of(words, spans), labels_of(words, spans)
    runs = groupby(range(len(words)), lambda at: (labels[at] != new[at], fields[at]))
    differing = [list(run) for (differs, _), run in runs if differs]
    return tuple(Span(words[run[0]][0], words[run[-1]][1], new[run[0]]) for run in differing)
