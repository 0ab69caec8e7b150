"""Guesses what a few capitalised words are, where no initial or telling word shows it."""

from models_ml.normalize.crf import marginals

MODEL = "plain-names.crfsuite"
# Jane Harlowe, García Márquez, and Northern Seabird Watch.
PERSON, FAMILY, BODY = "person", "family", "body"


def chance_of(kind: str, words: list[str]) -> float:
    """0 outside the Latin script, which is all that the model knows."""
    if max(words) >= "ɐ":
        return 0
    return marginals(MODEL, [features(words)], kind)[0]


def features(words: list[str]) -> list[str]:
    """Each word and its ends, by its place in the name. "=" marks a whole word."""
    found = [f"count{len(words)}"]
    for index, word in enumerate(word.lower() for word in words):
        place = "first" if index == 0 else "last" if index == len(words) - 1 else "middle"
        found += [f"={word}", f"={place} {word}", f"{place} {word[:3]}-", f"{word[:4]}-", f"-{word[-4:]}"]
        found += [f"{place} -{word[-length:]}" for length in (1, 2, 3)]
    return found
