"""What is labelled `other`: access dates, kinds of work, media, states of publication, and notes."""

import re

from models_ml.normalize.date_words import read_date
from models_ml.normalize.draft import Draft, Field
from models_ml.normalize.edges import trim
from models_ml.normalize.genres import kind_named, part_number
from models_ml.normalize.identifiers import add_known_identifiers

ACCESS_CUE = re.compile(
    r"\b(?:acc?ess|acced|retriev|cited|citado|cité|consult|visit|viewed|download|recuperado|zugriff|zugegriffen"
    r"|ab(?:ge)?ruf|aufgerufen|eingesehen|stand\b|geraadpleegd|hämtad|viitattu|luettu)|閲覧|参照|アクセス|確認|取得|引用日",
    re.IGNORECASE,
)
STATUS = re.compile(
    r"in[ -]press|forthcoming|to appear|to be published|submitted|accepted|in prep\w*|under review"
    r"|im (?:druck|erscheinen)|sous presse|à paraître|en prensa|no prelo|in stampa"
    r"|印刷中|近刊|投稿中|掲載予定|採録決定",
    re.IGNORECASE,
)
NO_DATE = re.compile(r"n\. ?d|s\. ?[dfa]|s/d|o\. ?J|no date|undated", re.IGNORECASE)
_MEDIUM = re.compile(
    r"internet|on-?line|en ligne|en línea|web|print|cd-?rom|pdf|e-?book|オンライン", re.IGNORECASE
)
_CHAPTER = re.compile(
    r"(?:chap(?:ter|\.)?|ch\.|kap(?:itel|\.)|cap\.) ?(\d{1,3})|第? ?(\d{1,3}) ?章", re.IGNORECASE
)
_VERSION = re.compile(r"(?:version|ver\.|v\.?) ?(\d[\w.-]*)", re.IGNORECASE)


def add_remarks(draft: Draft) -> None:
    for field in draft.labelled("other"):
        # Several remarks may share a span: "Internet] [cited 2020 May 3".
        for part in re.split(r"[\])][ .,]{0,3}[\[(]", field.text):
            _add(draft, field._replace(text=trim(part)))


def _add(draft: Draft, field: Field) -> None:
    text = field.text
    if add_known_identifiers(draft, field):
        return
    cued = draft.gap_before(field) + text
    if ACCESS_CUE.search(cued) and any(map(str.isdigit, text)):
        # Where the cue is not English, 02/07/2021 has its day first.
        english = re.search(r"(?i)access(?!o)|retriev|cited|visited|viewed|download", cued)
        if date := read_date(text, day_first=not english):
            draft.put("accessed", {"date-parts": [date]}, field)
            if len(date) > 1 and len(text) < 50:
                return
        draft.note(field)
    elif STATUS.match(text):
        draft.put("status", text, field)
    elif _MEDIUM.fullmatch(text):
        draft.put("medium", text, field)
    elif chapter := _CHAPTER.fullmatch(text):
        draft.put("chapter-number", chapter[1] or chapter[2], field)
    elif version := _VERSION.fullmatch(text):
        draft.put("version", version[1], field)
    elif (kind := kind_named(text)) and "genre" not in draft.csl:
        name, number = part_number(text) if kind in ("report", "patent") else (text, "")
        draft.put("genre", name, field)
        draft.put("number", number, field)
    elif not NO_DATE.fullmatch(text):
        draft.note(field)
