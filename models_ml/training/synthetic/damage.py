"""What PDFs, scanners and typists do to a reference."""

import re
from collections.abc import Callable
from random import Random

from models_ml.tag.words import CJK
from models_ml.training.synthetic.grammar import Part

_MARKERS = ["[{}] ", "[{}] ", "{}. ", "{}. ", "{}) ", "({}) ", "{} ", "[{}]", "{}.", "• ", "[Ab{}] "]
_SEPARATORS = [" ", " ", ". ", ", ", "; ", ": ", "，", "．", "、"]
_SLIPS = {
    "l": "1",
    "1": "l",
    "O": "0",
    "0": "O",
    "m": "rn",
    "I": "l",
    "e": "c",
    ",": ".",
    ".": ",",
    "ü": "u¨",
    "é": "e´",
}


def _sometimes(pattern: str, change: Callable[[str], str], rate: float) -> Callable[[Random, Part], str]:
    found = re.compile(pattern)
    return lambda random, part: found.sub(lambda m: change(m[0]) if random.random() < rate else m[0], part[0])


def _broken_link(random: Random, part: Part) -> str:
    text, label = part
    return _break_after(random, part) if label in ("url", "doi") else text


def _lower_case(random: Random, part: Part) -> str:
    """As BibTeX files and careless typists have it."""
    text, label = part
    return text.lower() if label in ("journal", "publisher", "booktitle", "conference") else text


_break_after = _sometimes(r"[/._=-](?=.)", lambda mark: f"{mark} ", 0.15)
# The share of references that each kind of damage befalls.
_DAMAGE = (
    (0.06, _sometimes(r"[a-z]{3}(?=[a-z]{3})", lambda start: f"{start}- ", 0.08)),
    (0.03, _sometimes(r"-(?=\w)", lambda _: "- ", 0.5)),
    (0.30, _broken_link),
    (0.015, _lower_case),
    (0.02, _sometimes(r"(?<=[.,:;)]) ", lambda _: "", 0.4)),
    (0.01, _sometimes(r" ", lambda _: "", 0.1)),
    (0.02, _sometimes(r"[.,:;()–]", lambda mark: f" {mark} ", 0.6)),
    (0.03, _sometimes(f"[{''.join(_SLIPS)}]", _SLIPS.__getitem__, 0.04)),
    (0.10, _sometimes(f"[{CJK}](?=.)", lambda character: f"{character} ", 0.04)),
    (
        0.10,
        _sometimes(
            rf"(?<=[{CJK}])\d|\d(?=[{CJK}])|^[巻号年月]|第$",
            lambda c: f"{c} " if c in "第" or c.isdigit() else f" {c}",
            0.9,
        ),
    ),
    (0.03, _sometimes("[“”]", lambda _: '"', 1)),
)


def _repunctuated(random: Random, parts: list[Part]) -> list[Part]:
    """One separator changed or lost, so that the fields must be known by what they say."""
    places = [at for at, (text, label) in enumerate(parts) if not label and text in _SEPARATORS]
    if not places:
        return parts
    at = random.choice(places)
    return [*parts[:at], (random.choice(_SEPARATORS[:6]), ""), *parts[at + 1 :]]


def damaged(random: Random, parts: list[Part]) -> list[Part]:
    if random.random() < 0.12:
        parts = _repunctuated(random, parts)
    for share, harm in _DAMAGE:
        if random.random() < share:
            parts = [(harm(random, part), part[1]) for part in parts]
    if random.random() < 0.06:
        parts = [(random.choice(_MARKERS).format(int(200 ** random.random())), ""), *parts]
    return parts
