"""The steps by which a selection moves."""

import re

from models_ml.tag.words import RUN

_PHRASE = re.compile(r"[^.,;:?!()\[\]“”„«»\"、。，．；：（）「」『』]+")


def words(text: str) -> list[tuple[int, int]]:
    """Japanese has no spaces, so a run of it is one word. The editor cuts it at the edges of fields."""
    return [word.span() for word in RUN.finditer(text)]


def phrases(text: str) -> list[tuple[int, int]]:
    """What stands between punctuation marks, from its first word to its last."""
    inside = (list(RUN.finditer(text, *phrase.span())) for phrase in _PHRASE.finditer(text))
    return [(run[0].start(), run[-1].end()) for run in inside if run]
