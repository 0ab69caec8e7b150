"""The date of publication."""

import re
import time
from collections.abc import Sequence

from models_ml.normalize.date_words import YEAR, is_day, months_in, read_date, season_named, western
from models_ml.normalize.draft import Draft, Field
from models_ml.normalize.remarks import ACCESS_CUE, NO_DATE, STATUS
from models_ml.records import Csl

_FIRST_PRINTING = 1450
_YEARS = re.compile(
    r"(?:c|ca\.?|©)? ?(\d{4}) ?([a-zA-Z])?(?:年度?)?(?: ?([-–—−~〜/、,])-? ?(\d{4}|\d\d)[a-z]?)?"
)
_NUMERIC_DATE = re.compile(r"[\d./–-]{6,10}")
_ERA_BEFORE = re.compile(r"(?:明治|大正|昭和|平成|令和|民[國国])\s?$")
_ORIGINAL = re.compile(r"(?i)(?:orig\w*|first|zuerst|erst\w+|初[版出]|原[著書])[^\d]{0,22}$")
_ANOTHER_EVENT = re.compile(
    r"(?i)(?:epub|online|updated|modified|revised|reprint\w*|repr|copyright|©)[^\d]{0,8}$"
)


def add_dates(draft: Draft) -> None:
    years, months, days = draft.labelled("year"), draft.labelled("month"), draft.labelled("day")
    if len(years) == 1 and not months and not days and not ACCESS_CUE.search(draft.before(years[0], 16)):
        _add_years(draft, years)
        return
    years, months, days = _without_other_dates(draft)
    _add_years(draft, years)
    if "issued" in draft.csl:
        _add_month_and_day(draft, draft.csl["issued"], months, days)
    else:
        for field in (*months, *days):
            draft.note(field)


def _without_other_dates(draft: Draft) -> tuple[list[Field], list[Field], list[Field]]:
    """Sets aside the runs of date fields that follow "accessed" or "Epub"."""
    runs: list[list[Field]] = []
    cues: list[str] = []
    end = 0
    for field in draft.fields:
        if field.label in ("year", "month", "day"):
            if runs and runs[-1][-1].end == end and field.start - end <= 4 and len(runs[-1]) < 3:
                runs[-1].append(field)
            else:
                runs.append([field])
                cues.append(draft.text[max(end, field.start - 30) : field.start])
        if field.label != "other" or any(map(str.isdigit, field.text)):
            end = field.end
    kept: list[Field] = []
    for run, cue in zip(runs, cues, strict=True):
        printed = draft.text[run[0].start : run[-1].end]
        whole = Field(run[0].start, run[-1].end, "year", " ".join(field.text for field in run))
        accessed = ACCESS_CUE.search(cue) or re.match(
            r"[日\s]{0,2}(?:閲覧|参照|アクセス|確認)", draft.after(whole)
        )
        if accessed and (date := read_date(printed)):
            draft.put("accessed", {"date-parts": [date]}, whole)
        elif len(run) > 1 and all(f.label == "year" for f in run) and _NUMERIC_DATE.fullmatch(printed):
            kept.append(whole._replace(text=printed))
        elif kept and (event := _ANOTHER_EVENT.search(cue)):
            draft.note(whole, f"{event[0].strip()} {whole.text}")
        else:
            kept += run
    years, months, days = ([f for f in kept if f.label == label] for label in ("year", "month", "day"))
    return years, months, days


def _add_years(draft: Draft, fields: Sequence[Field]) -> None:
    for field in _likeliest_first(draft, fields) if len(fields) > 1 else fields:
        dates = _read_year(draft, field)
        if not dates:
            continue
        year = dates[0][0]
        if not _FIRST_PRINTING <= year <= time.gmtime().tm_year + 2:
            draft.doubt("year", field)
        bracketed = len(fields) == 2 and draft.before(field, 1) == "[" and draft.after(field, 1) == "]"
        if (
            len(fields) > 1
            and "original-date" not in draft.csl
            and (bracketed or _ORIGINAL.search(draft.before(field)))
        ):
            draft.csl["original-date"] = {"date-parts": dates}
        elif draft.csl.setdefault("issued", {"date-parts": dates})["date-parts"][0][0] != year:
            draft.note(field)
            draft.doubt("two_years", field)


def _likeliest_first(draft: Draft, years: Sequence[Field]) -> list[Field]:
    """A year right after a title, or a span of years, is more often the work's subject than its date."""
    pairs = zip(draft.fields, draft.fields[1:], strict=False)
    in_title = {
        after.start for field, after in pairs if field.label == "title" and after.start - field.end < 2
    }
    return sorted(
        years, key=lambda year: year.start in in_title or (len(year.text) >= 9 and "/" not in year.text)
    )


def _read_year(draft: Draft, field: Field) -> list[list[int]]:
    text = field.text
    if len(text) == 4 and text.isascii() and text.isdigit():
        return [[int(text)]]
    era = _ERA_BEFORE.search(draft.before(field, 3))
    text = western(era[0] + text if era else text)
    if match := _YEARS.fullmatch(text):
        draft.put("year-suffix", match[2], field)
        first = int(match[1])
        if not match[4]:
            return [[first]]
        last = int(match[1][: 4 - len(match[4])] + match[4])
        # "1900/1953" is a first edition and the one cited.
        if match[3] == "/" and abs(last - first) > 1 and len(match[4]) == 4:
            draft.put("original-date", {"date-parts": [[min(first, last)]]}, field)
            return [[max(first, last)]]
        if last > first:
            return [[first], [last]]
    if len(set(YEAR.findall(text))) > 1:
        draft.note(field)
        draft.doubt("two_years", field)
    if date := read_date(text):
        if len(date) == 1 and text.strip("年") != str(date[0]):
            draft.note(field)
        return [date]
    if STATUS.match(text):
        draft.put("status", field.text, field)
    elif not NO_DATE.fullmatch(text):
        draft.note(field)
        draft.doubt("year", field)
    return []


def _add_month_and_day(draft: Draft, issued: Csl, months: list[Field], days: list[Field]) -> None:
    dates = issued["date-parts"]
    read: list[int] = []
    for field in months:
        found = months_in(field.text) or [n for n in _numbers(field) if 1 <= n <= 12]
        if found and len(dates[0]) == 1 and len(read) < 2:
            read += [month for month in found if month not in read]
            continue
        seasons = [season_named(word) for word in re.findall(r"\w+", field.text)]
        if seasons and all(seasons):
            issued.setdefault("season", seasons[0] if len(seasons) == 1 else field.text)
        else:
            draft.note(field)
            if not found:
                draft.doubt("date", field)
    numbers = [number for field in days for number in _numbers(field)]
    if days and not (
        read and 1 <= len(numbers) <= 2 and is_day(numbers[0], read[0]) and is_day(numbers[-1], read[-1])
    ):
        numbers = []
        for field in days:
            draft.note(field)
        draft.doubt("date", days[0])
    if read:
        start, end = [dates[0][0], read[0], *numbers[:1]], [dates[-1][0], read[-1], *numbers[-1:]]
        issued["date-parts"] = [start, end] if end > start else [start]


def _numbers(field: Field) -> list[int]:
    return [int(number) for number in re.findall(r"(?<!\d)\d{1,2}(?!\d)", western(field.text))]
