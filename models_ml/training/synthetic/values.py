"""The values that the grammars name: drawn from the pools, and varied so that none is learnt by heart."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from string import ascii_uppercase

from models_ml.training.synthetic.grammar import Values
from models_ml.training.synthetic.numbers import NUMBERS
from models_ml.training.synthetic.people import STYLES, Person, japanese_people, latin_people
from models_ml.training.synthetic.pools import Pools

Draw = Callable[[Random], str]

_PLAIN_POOLS = "publisher location institution body series edition doi url sentence german_journal"
_JOINTS = [
    "の",
    "の",
    "と",
    "における",
    "に関する",
    "による",
    "を用いた",
    "のための",
    "に基づく",
    "から見た",
    "への",
]
_ENDINGS = [
    "",
    "",
    "",
    "の研究",
    "について",
    "の検討",
    "の開発",
    "の一例",
    "に関する考察",
    "入門",
    "とは何か",
    "を読む",
]
_QUOTING = [
    "『{}』の{}",
    "「{}」と{}",
    "{}『{}』",
    "{}「{}」について",
    "{}―『{}』を中心に―",
    "『{}』における{}",
    "{}，{}",
    "{}著『{}』",
]
_SUBTITLES = [
    "{}―{}―",
    "{}：{}",
    "{} {}",
    "{}――{}",
    "{}: {}",
    "{} -{}-",
    "{}〜{}〜",
    "{}（{}）",
    "{}、{}",
    "{}——{}——",
    "{}. {}",
    "{}？{}",
]


def _pick(pool: Sequence[str]) -> Draw:
    return lambda random: random.choice(pool)


def _recased(pool: Sequence[str]) -> Draw:
    cases: list[Callable[[str], str]] = [str, str.capitalize, str.title, str.upper]
    return lambda random: random.choices(cases, [80, 12, 7, 0.7])[0](random.choice(pool))


def _title(random: Random, draw: Draw, people: Sequence[Person]) -> str:
    """Now and then a title with a part that looks like another field: a sentence, a name or a year."""
    if random.random() < 0.86:
        return draw(random)
    title, other, (family, given) = draw(random), draw(random), random.choice(people)
    opening, year = " ".join(other.split()[: random.randint(1, 5)]).rstrip(".,:"), NUMBERS["year"](random)
    forms = [f"{title}. {opening}", f"{opening}. {title}", f"{opening}, {title}", f"{title}, {year}", opening]
    forms += [f"{given} {family}: {title}", f"{year} {title}", f"{title}, {year}–{int(year) + 9}"]
    forms += [
        f"{title}. {random.choice(['I', 'II', 'Part 2', 'IV'])}. {opening}",
        f"{title} [{other}]",
        f"[{title}]",
    ]
    return random.choices(forms, [4, 2, 1, 1, 3, 1, 0.3, 1, 1, 0.5, 0.3])[0]


def _abbreviated(random: Random, journals: Sequence[str]) -> str:
    name, luck = random.choice(journals), random.random()
    if luck < 0.12:
        words = [word for word in name.replace(".", "").split() if not word.islower()] or [name]
        return " ".join(w if len(w) < 6 else w[: random.randint(3, 6)].rstrip("aeiou") + "." for w in words)
    return name.replace(".", "") if luck < 0.2 else name.capitalize() if luck < 0.24 else name


def _coined_journal(random: Random, titles: Sequence[str]) -> str:
    """An abbreviation that no list holds, so that it must be known by its look."""
    words = re.findall("[a-z]{5,}", random.choice(titles).lower())[-random.randint(1, 3) :] or ["letters"]
    cut = [w if random.random() < 0.25 else w[: random.randint(4, 7)].rstrip("aeiou") + "." for w in words]
    ending = random.choice(["", "", "", " Lett.", " Res.", " J.", " Rev.", " Sci."])
    return " ".join(cut).title() + ending + random.choice(["", "", "", "", " A", " B"])


def latin_values(pools: Pools) -> Values:
    people = [(family, given) for family, _, given in (name.partition("\t") for name in pools["person"])]
    # Most sources give only initials, and full given names are the harder case.
    people += [person for person in people if re.search("[a-z]{2}", person[1])]
    titles = "\n".join(pools["title"])
    venues = "\n".join(pools["journal"] + pools["conference"] + pools["booktitle"])
    topics = re.findall(
        r"(?m)(?:\bon|\bof|\bin) ((?:[A-Z][a-z]+ (?:and )?){1,3}[A-Z][a-z]+)(?:$| \()", venues
    )
    acronyms = sorted(set(re.findall(r"\b[A-Z]{3,7}\b", venues)))
    software = re.findall(r"(?m)^(\w{3,14}): ", titles)

    values: dict[str, Draw] = {name: _pick(pools[name]) for name in _PLAIN_POOLS.split()}
    values |= {name: _recased(pools[name]) for name in ("title", "book", "booktitle", "conference")}
    values |= {
        name: _pick(pools[name] + pools["book"][::20]) for name in ("german_title", "french", "iberian")
    }
    for name in ("title", "book", "german_title", "french", "iberian"):
        values[name] = partial(_title, draw=values[name], people=people)
    values |= {f"people_{style}": partial(latin_people, people=people, style=style) for style in STYLES}
    return {
        **NUMBERS,
        **values,
        "people": partial(latin_people, people=people),
        "coined_journal": partial(_coined_journal, titles=pools["title"]),
        "journal": partial(_abbreviated, journals=pools["journal"]),
        "organisation": lambda r: r.choice(
            r.choice([pools["literal"], pools["literal"], pools["body"], acronyms])
        ),
        "remark": _pick([remark for remark in pools["remark"] if re.match(r"[a-z]{3}", remark)]),
        "city": _pick([place for place in pools["location"] if place.isalpha()]),
        "topic": _pick(topics),
        "software": _pick(software),
        "acronym": lambda r: (
            r.choice(acronyms) if r.random() < 0.5 else "".join(r.sample(ascii_uppercase, r.randint(2, 5)))
        ),
        "clause": lambda r: " ".join(r.choice(pools["sentence"]).split()[1 : r.randint(5, 14)]),
    }


def japanese_values(pools: Pools, latin: Values, vocabulary: Sequence[str]) -> Values:
    """`vocabulary` is the encoder's, whose words reach far beyond the subjects of the few real titles."""
    titles = pools["title"] + pools["book"]
    nouns: list[str] = sorted(set(re.findall(r"[一-鿿]{2,4}|[ァ-ー]{3,10}", " ".join(titles))))
    kanji = [word for word in vocabulary if re.fullmatch(r"[一-鿿]{2,3}", word)]
    katakana = [word for word in vocabulary if re.fullmatch(r"[ァ-ヴ][ァ-ヴー]{2,}", word)]
    names = [name.split("\t") for name in pools["person"] if re.fullmatch(r"[一-鿿]+\t\w+", name)]
    families = pools["family"] + [family for family, _ in names]
    # The list of given names leans to today's children; authors are older.
    givens = pools["given"][::3] + [given for _, given in names] * 2
    whole_names = [name for name in pools["literal"] if re.fullmatch(r"[一-鿿]{3,5}", name)]

    def noun(random: Random) -> str:
        return random.choice(random.choices([nouns, kanji, katakana], [5, 4, 1.5])[0])

    def phrase(random: Random) -> str:
        words = [noun(random) + noun(random) * (random.random() < 0.5) for _ in range(random.randint(1, 3))]
        if random.random() < 0.12:
            words[0] = latin[random.choice(["acronym", "software"])](random)
        return (
            "".join(word + random.choice(_JOINTS) for word in words[:-1])
            + words[-1]
            + random.choice(_ENDINGS)
        )

    def title(random: Random, pool: Sequence[str]) -> str:
        luck = random.random()
        if luck < 0.35:
            return random.choice(pool)
        if luck < 0.44:
            first = random.choice([noun(random) + noun(random), noun(random), random.choice(whole_names)])
            return random.choice(_QUOTING).format(first, phrase(random))
        if luck < 0.8:
            return (
                phrase(random)
                + random.choices(["", " 上", "（下）", "(2)", " 第2版", "（第1報）", " 3"], [40, *[1] * 6])[0]
            )
        return random.choice(_SUBTITLES).format(
            *(title(random, pool) if luck > 0.97 else phrase(random) for _ in "12")
        )

    def people(random: Random) -> str:
        luck = random.random()
        if luck < 0.08:
            return random.choice(whole_names) if luck < 0.06 else latin["people"](random)
        return japanese_people(random, families, givens)

    def foreigners(random: Random) -> str:
        forms = [
            "{0}・{1}",
            "{0}・{1}",
            "{2}.{1}",
            "{2}・{1}",
            "{0}・{2}・{1}",
            "{1}, {2}.",
            "{0}＝{1}",
            "{1}",
        ]
        form = random.choice(forms)
        count = random.choice([1, 1, 1, 2])
        written = (
            form.format(*random.sample(katakana, 2), random.choice(ascii_uppercase)) for _ in range(count)
        )
        return latin["people"](random) if random.random() < 0.2 else random.choice("、，/").join(written)

    return {
        **NUMBERS,
        **{name: latin[name] for name in ("url", "doi", "acronym", "software")},
        **{name: _pick(pools[name]) for name in ("journal", "conference", "publisher", "series")},
        "month": lambda r: str(r.randint(1, 12)),
        "number": lambda r: str(r.randint(1, 12)),
        "family": _pick(families),
        "noun": noun,
        "title": partial(title, pool=pools["title"]),
        "book": partial(title, pool=pools["book"]),
        "kanji_title": lambda r: "".join(r.sample(kanji, r.randint(2, 6))),
        "people": people,
        "foreigners": foreigners,
    }
