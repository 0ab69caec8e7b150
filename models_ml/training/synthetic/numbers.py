"""Random numbers, dates and identifiers for the grammars."""

import calendar
from random import Random
from string import ascii_uppercase

from models_ml.training.synthetic.grammar import Values

_FOREIGN_MONTHS = (
    "janv févr mars avr mai juin juil août déc janvier octobre jan fev abr maio jun jul ago set out dez "
    "janeiro fevereiro março abril junho julho agosto setembro outubro novembro dezembro mayo junio "
    "septiembre enero marzo dic März Mai Juni Okt Dezember gennaio maggio février avril juillet septembre "
    "novembre décembre febrero julio octubre diciembre Januar Februar Juli Oktober giugno ottobre maart mei"
)
_ARCHIVES = (
    "hep-th hep-ph hep-ex astro-ph quant-ph cond-mat gr-qc math cs nucl-th physics "
    "math.AG cond-mat.str-el astro-ph.GA"
)


def _sized(random: Random, largest: float) -> int:
    """Small numbers are the commonest."""
    return int(largest ** random.random())


def _year(random: Random) -> str:
    return str(
        2031 - int(random.gammavariate(2, 11)) if random.random() < 0.96 else random.randint(1750, 1960)
    )


def _range(random: Random) -> str:
    first = _sized(random, 90) * _sized(random, 150) + random.randint(0, 9)
    last = str(first + random.randint(1, 30))
    if random.random() < 0.12 and len(last) > 2:
        last = last[-random.choice([1, 2]) :]
    prefix = random.choice("SReDL") if random.random() < 0.03 else ""
    dash = random.choices(["–", "-", " - ", "--", "~"], [20, 20, 1, 0.5, 0.3])[0]
    return f"{prefix}{first}{dash}{prefix}{last}"


def _article(random: Random) -> str:
    return random.choice(["e", "", "", "0"]) + str(random.randint(100, 10 ** random.randint(3, 7)))


def _page(random: Random) -> str:
    return random.choices([_range(random), _article(random), str(_sized(random, 3000))], [16, 1, 1])[0]


def _issue(random: Random) -> str:
    n = _sized(random, 14)
    odd = [f"{n}-{n + 1}", f"{n}/{n + 1}", f"{n}–{n + 1}", f"Suppl {n}", f"Suppl. {n}", f"S{n}", f"{n} Pt 2"]
    return random.choices([str(n), str(_sized(random, 9000)), random.choice(odd)], [20, 1, 2])[0]


def _month(random: Random) -> str:
    n = random.randint(1, 12)
    season = random.choice(["Spring", "Summer", "Fall", "Autumn", "Winter"])
    short = calendar.month_abbr[n]
    forms = [
        calendar.month_name[n],
        short,
        short.lower(),
        season,
        f"{short}-{calendar.month_abbr[n % 12 + 1]}",
    ]
    return random.choices(forms, [10, 10, 1, 1, 1])[0]


def _numeral(number: int | str) -> str:
    return str(number).translate(str.maketrans("0123456789", "〇一二三四五六七八九"))


def _counted(random: Random, largest: int) -> str:
    n = _sized(random, largest)
    if 10 <= n < 100 and random.random() < 0.4:
        return f"{_numeral(n // 10).strip('一')}十{_numeral(n % 10).strip('〇')}"
    return _numeral(n)


def _isbn(random: Random) -> str:
    groups = ["978", random.choice("01344"), str(random.randint(100, 9999)), str(random.randint(1000, 99999))]
    return random.choice(["-", "-", ""]).join(
        [*groups[random.random() < 0.4 :], random.choice("0123456789X")]
    )


def _nth(random: Random) -> str:
    n = _sized(random, 60)
    return random.choice([f"{n}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(n % 10, 'th') }"] * 4 + ["Third", "Tenth"])


NUMBERS: Values = {
    "year": _year,
    "yy": lambda r: f"{r.randint(0, 99):02}",
    "mm": lambda r: f"{r.randint(1, 12):02}",
    "dd": lambda r: f"{r.randint(1, 31):02}",
    "day": lambda r: str(r.randint(1, 31)),
    "day_range": lambda r: f"{(day := r.randint(1, 26))}{r.choice('-–')}{day + r.randint(1, 5)}",
    "month": _month,
    "english_month": _month,
    "foreign_month": lambda r: r.choice(_FOREIGN_MONTHS.split()),
    "digit": lambda r: str(r.randint(1, 9)),
    "letter": lambda r: r.choice(ascii_uppercase),
    "small": lambda r: str(_sized(r, 40)),
    "big": lambda r: str(r.randint(20, r.choice([400, 999, 9999]))),
    "nth": _nth,
    "volume": lambda r: str(r.randint(1, r.choice([15, 60, 60, 150, 900]))),
    "number": _issue,
    "range": _range,
    "first": lambda r: str(_sized(r, 9999)) if r.random() < 0.8 else _article(r),
    "article": _article,
    "page": _page,
    "arxiv": lambda r: (
        f"{r.randint(7, 28):02}{r.randint(1, 12):02}.{r.randint(1, 19999):05}{r.choice(['', '', 'v2'])}"
    ),
    "archive": lambda r: r.choice(_ARCHIVES.split()),
    "old_arxiv": lambda r: f"{r.choice(_ARCHIVES.split())}/{r.randint(9200000, 10700000) % 10**7:07}",
    "pmid": lambda r: str(r.randint(10**6, 4 * 10**7)),
    "isbn": _isbn,
    "issn": lambda r: f"{r.randint(0, 2999):04}-{r.randint(0, 9999):04}",
    "numeral": lambda r: _counted(r, 300),
    "numeral_month": lambda r: _counted(r, 12),
    "numeral_year": lambda r: _numeral(_year(r)),
}
