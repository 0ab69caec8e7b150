"""Reads years, months and whole dates in many languages."""

# ruff: noqa: SIM905
import re
import unicodedata
from functools import lru_cache

from models_ml.normalize.characters import narrow
from models_ml.normalize.numerals import arabic

# English, German, French, Spanish, Portuguese, Italian, Dutch, Finnish, Polish and Russian, unaccented.
# The Scandinavian names are among them. Any unambiguous beginning of three letters will do.
_MONTHS = (
    "january januar janner janvier enero janeiro gennaio januari tammikuuta styczen stycznia январь января",
    "february februar fevrier febrero fevereiro febbraio februari helmikuuta luty lutego февраль февраля",
    "march marz maerz mrz mars marzo marco maart mrt marts maaliskuuta marzec marca марта",
    "april avril abril aprile huhtikuuta kwiecien kwietnia апрель апреля",
    "may mai mayo maio maggio mei maja toukokuuta маи мая",
    "june juni juin junio junho giugno kesakuuta czerwiec czerwca июнь июня",
    "july juli juillet julio julho luglio heinakuuta lipiec lipca июль июля",
    "august aout agosto augustus augusti elokuuta sierpien sierpnia августа",
    "september septembre septiembre setiembre setembro settembre syyskuuta wrzesien wrzesnia"
    " сентябрь сентября",
    "october oktober octobre octubre outubro ottobre lokakuuta pazdziernika октябрь октября",
    "november novembre noviembre novembro marraskuuta listopada ноябрь ноября",
    "december dezember decembre diciembre dezembro dicembre desember joulukuuta grudzien grudnia"
    " декабрь декабря",
)
_SEASONS = (
    "spring fruhjahr fruhling printemps primavera 春",
    "summer sommer ete verano verao estate 夏",
    "autumn fall herbst automne otono outono autunno 秋",
    "winter hiver invierno inverno 冬",
)
_ROMAN = "I II III IV V VI VII VIII IX X XI XII".split()
# The year before each era's first.
_ERAS = {
    "明治": 1867,
    "大正": 1911,
    "昭和": 1925,
    "平成": 1988,
    "令和": 2018,
    "民國": 1911,
    "民国": 1911,
    "民": 1911,
}
_ERAS |= {"明": 1867, "大": 1911, "昭": 1925, "平": 1988, "令": 2018, "S": 1925, "H": 1988, "R": 2018}
_ERA_YEAR = re.compile(rf"(?<![A-Za-z])({'|'.join(_ERAS)})[ .]?(\d{{1,3}}|元)(?!\d)")
_NUMERIC = re.compile(r"(?<!\d)(\d{1,4}) ?([-./年]) ?(\d{1,2}|[IVX]{1,4}) ?[-./月] ?(\d{1,4})(?!\d)")
YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
_DAYS_IN = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def western(text: str) -> str:
    """The text with Arabic numerals, and era years as Western ones: 平成十五 is 2003."""
    return _ERA_YEAR.sub(
        lambda era: str(_ERAS[era[1]] + (1 if era[2] == "元" else int(era[2]))), arabic(narrow(text))
    )


@lru_cache(maxsize=1000)
def month_named(word: str) -> int | None:
    word = _fold(word)
    found = [n for n, names in enumerate(_MONTHS, 1) if f" {word} " in f" {names} "]
    if not found and len(word) >= 3:
        found = [n for n, names in enumerate(_MONTHS, 1) if f" {word}" in f" {names}"]
    # "Mar" also begins the Finnish November.
    return found[0] if len(found) == 1 or word == "mar" else None


def season_named(word: str) -> int | None:
    return next((n for n, names in enumerate(_SEASONS, 1) if _fold(word) in names.split()), None)


def months_in(text: str) -> list[int]:
    return [month for word in re.findall(r"[^\W\d]+", text) if (month := month_named(word))]


def is_day(day: int, month: int) -> bool:
    return 1 <= month <= 12 and 1 <= day <= _DAYS_IN[month - 1]


def read_date(text: str, day_first: bool = False) -> list[int]:
    """As much of [year, month, day] as is certain: 02/07/2021 gives only the year, unless `day_first`."""
    text = western(text[:200])
    if numeric := _NUMERIC.search(text):
        return _numeric(numeric, day_first)
    year = YEAR.search(text)
    if not year:
        return []
    rest = f"{text[: year.start()]} {text[year.end() :]}"
    numbers = [int(number) for number in re.findall(r"(?<![\d:])\d{1,2}(?![\d:])", rest)]
    if not (months := months_in(rest)):
        return [int(year[0]), *(numbers if len(numbers) == 1 and 1 <= numbers[0] <= 12 else ())]
    return [int(year[0]), months[-1], *(day for day in numbers[:1] if is_day(day, months[-1]))]


def _numeric(match: re.Match[str], day_first: bool) -> list[int]:
    first, last, roman = int(match[1]), int(match[4]), match[3] in _ROMAN
    middle = _ROMAN.index(match[3]) + 1 if roman else int(match[3]) if match[3].isdigit() else 0
    if len(match[1]) == 4:
        year, month, day = first, middle, last
    elif len(match[4]) == 4 or (len(match[4]) == 2 and match[2] == "."):
        year, month, day = last if last > 99 else last + (1900 if last > 80 else 2000), middle, first
        if middle > 12:
            month, day = day, month
        elif first <= 12 and first != middle and not (day_first or roman or match[2] == "."):
            return [year]
    else:
        return []
    return [year, month, day] if is_day(day, month) else [year]


def _fold(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word.lower()) if not unicodedata.combining(c))
