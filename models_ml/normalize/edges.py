"""Removes the punctuation that a span took with it."""

_CLOSER = dict(zip("([{<（［「『《〈【〔“‘„‚«»‹\"'", ")]}>）］」』》〉】〕”’“‘»«›\"'", strict=True))
_OPENER = {closer: opener for opener, closer in reversed(_CLOSER.items())}
_STOPS = " ,;:，；：、。．・/／"
_DEEPEST = 4


def trim(text: str) -> str:
    """Drop outer stops, brackets or quotes that enclose everything, and those without a partner."""
    for _ in range(_DEEPEST):
        if text[:1].isalnum() and text[-1].isalnum():
            break
        shorter = _unwrap(text.lstrip(_STOPS).removeprefix(". ").rstrip(_STOPS + "."))
        if shorter == text:
            break
        text = shorter
    return text


def _unwrap(text: str) -> str:
    first, inner, last = text[:1], text[1:-1], text[-1:]
    if first in _CLOSER:
        closer = _CLOSER[first]
        if closer == last and (closer not in inner or -1 < inner.find(first) < inner.find(closer)):
            return inner
        # Typed quotation marks come in many pairings.
        if not any(mark in text[1:] for mark in ("\"”“'’`´" if first in "\"“„'‘" else closer)):
            return text[1:]
    # A final apostrophe may be a plural's.
    if last in _OPENER and last not in "'’":
        partners = "\"“„”`'" if last in '"”“' else _OPENER[last]
        if not any(mark in text[:-1] for mark in partners):
            return text[:-1]
    return text
