"""Lists of names, written in the ways that citation styles write them."""

import re
from collections.abc import Sequence
from random import Random

Person = tuple[str, str]  # family, given

# A style is how the first name is written, how the others are, what parts them and what precedes the last.
_FORWARD = "{given} {family}"
_AND = (" and ", ", and ", " and ", ", and ", ", ", " & ")
_STYLES = {
    "initials": (["{spaced} {family}"] * 3 + ["{dotted} {family}"], [", "], _AND),
    "forward": ([_FORWARD] * 4 + ["{spaced} {family}", "{bare} {family}"], [", "], _AND),
    "vancouver": (["{family} {bare}"] * 6 + ["{family} {dotted}"], [", "], [", "] * 6 + [" and "]),
    "inverted": (
        ["{family}, {spaced}", "{family}, {dotted}", "{family}, {spaced}", "{family}, {given}"],
        [", ", ", ", ", ", "; "],
        (", & ", " & ", *_AND, "; "),
    ),
    "mixed": (["{family}, {given}¦" + _FORWARD, "{family}, {spaced}¦{spaced} {family}"], [", "], _AND),
    "bibtex": (["{family}, {given}", _FORWARD], [" and "], [" and "]),
    "capitals": (["{upper}, {spaced}", "{upper}, {given}", "{upper}, {dotted}"], ["; "], ["; ", "; ", " e "]),
    "german": (
        ["{family}, {given}", "{family}, {given}", "{family}, {spaced}", _FORWARD],
        ["/", " / ", "; ", ", "],
        ["", "", "", " und ", " & "],
    ),
    "french": (
        ["{upper} {given}", "{family} {given}", _FORWARD, "{spaced} {upper}", "{family} {dotted}"],
        [", "],
        [" et ", ", ", " y ", " e "],
    ),
}
_MIX = {"initials": 4, "forward": 4, "vancouver": 3, "inverted": 8, "mixed": 3, "bibtex": 0.5, "capitals": 1}
STYLES = tuple(_STYLES)


def _count(random: Random) -> int:
    if random.random() < 0.004:
        return random.randint(12, 70)
    return random.choices([1, 2, 3, 4, 5, 6, 8], [30, 26, 18, 11, 6, 5, 2])[0]


def _write(random: Random, form: str, person: Person) -> str:
    family, given = person
    letters = re.findall(r"-?[^\W\d_a-zß-ÿ]", given)[:3] or [given[:1].upper()]
    spaced = " ".join(f"{letter}." for letter in letters).replace(" -", "-")
    name = form.format(
        family=family,
        upper=family.upper(),
        given=given,
        spaced=spaced,
        dotted=spaced.replace(" ", ""),
        bare="".join(letters),
    )
    return name + (random.choice([" Jr", ", Jr.", " III", " 2nd"]) if random.random() < 0.006 else "")


def latin_people(random: Random, people: Sequence[Person], style: str = "") -> str:
    forms, separators, last = _STYLES[style or random.choices(list(_MIX), list(_MIX.values()))[0]]
    first, _, rest = random.choice(forms).partition("¦")
    names = [
        _write(random, (at and rest) or first, random.choice(people))
        for at in range(random.choice([1, 1, 2, 3]) if style in ("german", "french") else _count(random))
    ]
    separator = random.choice(separators)
    if random.random() < 0.1:
        return separator.join(names) + random.choice(
            [" et al.", ", et al.", " et al", " u.a." * (style == "german")]
        )
    if len(names) == 1:
        return names[0]
    return separator.join(names[:-1]) + (random.choice(last) or separator) + names[-1]


def japanese_people(random: Random, families: Sequence[str], givens: Sequence[str]) -> str:
    space = random.choices(["", " ", "　"], [6, 3, 0.3])[0]
    count = random.choices([1, 2, 3, 4, 5, 7], [45, 20, 16, 9, 4, 2])[0]
    only_family = count > 1 and random.random() < 0.04
    names = [
        random.choice(families) + ("" if only_family else space + random.choice(givens)) for _ in range(count)
    ]
    separator = random.choices(["・", "，", ", ", "、", "; ", "／", " "], [8, 5, 7, 3, 0.5, 0.5, 0.3])[0]
    others = (
        random.choice(["他", "ほか", " 他", " ほか", "ら", f"{separator}他"])
        if random.random() < 0.08
        else ""
    )
    return separator.join(names) + others
