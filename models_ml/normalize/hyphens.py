"""Mends words that a line break left as `long- term` or `per- formance`."""

import re

from models_ml.normalize.crf import marginals

MODEL = "hyphens.crfsuite"
KEEP, JOIN = "keep", "join"

_BREAK = re.compile(r"((?<![^\W_])[^\W_]{1,40}+|[)\]+])- (?=([^\W_]{1,40}|\())")
# "Pre- and post-war" is no break.
_SUSPENDING = re.compile(
    "and|or|to|versus|vs|but|nor|und|oder|bis|bzw|sowie|als|wie|zu[mr]|u|et|ou|[yeo]|of|och|og|ja"
)


def mend_hyphens(text: str) -> str:
    return _BREAK.sub(_mend, text) if "- " in text else text


def features(left: str, right: str) -> list[str]:
    """The evidence on whether a hyphen belongs between two runs of letters. "=" marks a whole word."""
    capital = left[0].isupper()
    left, right = left.lower(), right.lower()
    return [
        f"={left}{right}",
        f"={left}-",
        f"=-{right}",
        f"capital{capital}",
        f"lengths{min(len(left), 7)}.{min(len(right), 7)}",
        *(f"{left[-length:]}|" for length in (1, 2, 3, 4)),
        *(f"|{right[:length]}" for length in (1, 2, 3, 4)),
        *(f"{left[-length:]}|{right[:length]}" for length in (1, 2, 3)),
        f"{left[-1]}|{right[:2]}",
        f"{left[-2:]}|{right[0]}",
        f"end{right[-2:]}",
    ]


def _mend(match: re.Match[str]) -> str:
    left, right = match[1], match[2]
    if _SUSPENDING.fullmatch(right):
        return match[0]
    # Typesetters part only plain words, and leave two letters on each side.
    plain = (left + right).isalpha() and min(len(left), len(right)) >= 2
    one_word = (left[1:].islower() and right.islower()) or (
        (left + right).isupper() and len(left + right) > 7
    )
    if plain and one_word and marginals(MODEL, [features(left, right)], JOIN)[0] > 0.5:
        return left
    return f"{left}-"
