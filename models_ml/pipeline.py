"""bibweb as a library. Models and heavy libraries load on first use, so that forking first is safe."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import prod
from pathlib import Path

from models_ml.documents import Extraction, FoundReference, Segmentation
from models_ml.normalize.record import to_record
from models_ml.records import Csl, Doubt, ParsedReference, Reading, Record
from models_ml.spans import Span, checked_spans

__all__ = ["extract", "parse", "parse_found", "readings", "segment", "to_record"]

LONGEST_REFERENCE = 100_000  # characters
REPEAT_DOUBTS = ("repeated_author", "repeated_work")  # raised when there is nothing to repeat
_CHARACTERS_PER_BATCH = 150_000
# A doubt milder than this still counts in the confidence, but is not worth pointing out.
_WORTH_NAMING = 0.97


def batched(texts: Iterable[str]) -> Iterator[list[str]]:
    """Lists that are long enough to tag fast, and short enough to keep memory flat."""
    batch: list[str] = []
    size = 0
    for text in texts:
        batch.append(text)
        size += len(text) + 20
        if size >= _CHARACTERS_PER_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _parsed(texts: Iterable[str], as_list: bool) -> Iterator[tuple[ParsedReference, bool]]:
    """Each reference, and whether it repeats something of the one before."""
    from models_ml.tag.tagger import load_tagger

    previous: Csl | None = None
    for batch in batched(texts):
        taggings = load_tagger().tag([text if len(text) <= LONGEST_REFERENCE else "" for text in batch])
        for text, tagging in zip(batch, taggings, strict=True):
            csl, doubts = to_record(text, tagging.spans)
            repeats = any(doubt.kind in REPEAT_DOUBTS for doubt in doubts)
            if repeats:
                csl, doubts = to_record(text, tagging.spans, previous) if as_list else _alone(csl, doubts)
            doubts += (
                tagging.doubts if len(text) <= LONGEST_REFERENCE else (Doubt("too_long", 0, len(text), 0),)
            )
            confidence = tagging.confidence * prod(doubt.factor for doubt in doubts)
            if tagging.words:
                previous = csl
            yield ParsedReference(text, tagging.spans, tagging.words, confidence, csl, doubts), repeats


def _alone(csl: Csl, doubts: tuple[Doubt, ...]) -> Record:
    """Outside a list, a dash leaves a record without authors but with no wrong field. It stays flagged."""
    milder = (doubt._replace(factor=0.8) if doubt.kind == "repeated_author" else doubt for doubt in doubts)
    return Record(csl, tuple(milder))


def _doubted(reference: ParsedReference, kind: str, factor: float) -> ParsedReference:
    doubts = reference.doubts + (Doubt(kind, 0, len(reference.text), factor),) * (factor < _WORTH_NAMING)
    return replace(reference, confidence=reference.confidence * factor, doubts=doubts)


def _no_surer_than_their_sources(
    references: Iterable[tuple[ParsedReference, bool]],
) -> Iterator[ParsedReference]:
    """Authors taken from the previous reference are only as sure as it is."""
    source = 1.0
    for reference, repeats in references:
        if repeats and reference.confidence > source:
            reference = _doubted(reference, "inherited", source / reference.confidence)
        if reference.words:
            source = reference.confidence
        yield reference


def parse(texts: Iterable[str], *, as_list: bool = False) -> Iterator[ParsedReference]:
    """Parse reference strings, in order and lazily.

    With `as_list` they are one paper's list, in which a dash or "ders." repeats the previous authors.
    """
    if isinstance(texts, str):
        raise TypeError("parse takes several strings: write parse([text]) for one")
    references = _parsed(texts, as_list)
    return _no_surer_than_their_sources(references) if as_list else (reference for reference, _ in references)


def readings(text: str, *, fixed: Sequence[Span] = (), count: int = 5) -> list[Reading]:
    """The `count` likeliest labellings that keep the `fixed` spans, the best first."""
    from models_ml.tag.readings import best_readings
    from models_ml.tag.tagger import load_tagger

    if count < 1:
        raise ValueError("count must be at least 1")
    if len(text) > LONGEST_REFERENCE:
        raise ValueError(f"a reference may have at most {LONGEST_REFERENCE:,} characters")
    return best_readings(load_tagger(), text, checked_spans(text, fixed), count)


def segment(pdf: Path) -> Segmentation:
    """Find a PDF's reference strings and its own record. Raises `UnreadableError` for a bad file."""
    from models_ml.segment.document import segment_pdf

    return segment_pdf(Path(pdf))


def with_linked_doi(csl: Csl, doi: str) -> Csl:
    """The DOI that a PDF's link gives fills in where none is printed."""
    return csl | {"DOI": doi} if doi and "DOI" not in csl else csl


def parse_found(found: Sequence[FoundReference], *, pass_on_doubt: bool = True) -> list[ParsedReference]:
    """Parse one paper's list, counting the doubt about each reference's boundaries.

    Without `pass_on_doubt`, the caller must hold back a reference that repeats a doubtful one's authors.
    """
    parsed = zip(_parsed((source.text for source in found), as_list=True), found, strict=True)
    references = (
        (_doubted(reference, "boundary", source.confidence), repeats and pass_on_doubt)
        for (reference, repeats), source in parsed
    )
    done = zip(_no_surer_than_their_sources(references), found, strict=True)
    return [replace(reference, csl=with_linked_doi(reference.csl, source.doi)) for reference, source in done]


def extract(pdf: Path) -> Extraction:
    """From a PDF to records. Raises `UnreadableError` for a bad file."""
    found = segment(pdf)
    return Extraction(found, tuple(parse_found(found.references)))
