"""Removes from a list of names the words that are no names: et al., eds., 編, 他."""

import re
from typing import NamedTuple

from models_ml.normalize.edges import trim

_ROLES = (
    r"[eé]ds?|edit(?:or[ae]?s|or)|hrsg|hgg?|orgs?|coords?|dirs?|comps?|red|trans(?:l|lators?)?|trad|übers"
)
_OTHERS = re.compile(
    r"(?<![^\W\d])(?:(?:et|Et|ET)\.? ?(?:al|Al|AL)(?:ii|\b)|et ?coll?\b|e cols?\b|u\. ?a\b|i in\b|ym\b"
    r"|(?:and|&) (?:\d+ )?(?:others|colleagues|co-?authors)|[ye] (?:otros|outros|altri)|m\. ?fl\b|и др\b)\.?"
    r"|\.\.\.|…|\. \. \."
)
_LEADING = re.compile(
    r"(?:[Ii]n:|In(?= [A-Z]\.)|[Ss]ee(?: also| further| generally|,? e\.g\.,?)?(?= \S+ \S)|[Cc]f\.|[Vv]gl\."
    r"|(?i:(?:edited|ed\.|translated|trans\.|revised) by|sous la dir(?:\.|ection) de|a cura di"
    r"|(?:hrsg\.|hg\.|herausgegeben|[üu]bersetzt) v(?:on|\.)|(?:tradu\w+|trad\.|fr\.) (?:de|par|por)"
    r"|eds\.|trans\.|by|and|&)|ed\.) "
)
_TRAILING = re.compile(
    rf"(?:[(\[] ?(?i:{_ROLES})\.? ?[)\]]?|,? (?:{_ROLES}|Eds|Hrsg|Trans|Editors?)|, Ed(?=\.))\.?$"
)
_ABBREVIATION = re.compile(r"\b(?:\w|[JS]r|Inc|Ltd)\.[ ,;:]*$")
_EAST_ASIAN_ROLE = "責任編集|[共編監主]?[編著訳譯]|監修|校[注訂]|[主]?编著?|译"
_EAST_ASIAN_TRAILING = re.compile(
    rf"(?<=..)(?:[ :：(（\[［]{{0,3}}(?:{_EAST_ASIAN_ROLE})[)）\]］]?)(?=$|[,，、;・/／])"
)
_EAST_ASIAN_OTHERS = re.compile(
    r"(?<=..)[ ,，、・\[［(（]{0,3}(?:(?:他|ほか|외)(?: ?\d+ ?[名명])?|(?<![ぁ-ん])ら)[\]］)）]?$"
)
_CHINESE_OTHERS = re.compile(r"(?<=..)[ ,，、]{0,3}等人?$")
# An affiliation, or a transcription's original spelling, as in ロウ（Rowe）
_ASIDE = re.compile(r"(?<=[^\0-ɏ]) ?[(（][^()（）]{1,60}[)）]")


class BareNames(NamedTuple):
    """`shortened` says that "et al." or the like stood for more names."""

    text: str
    remarks: list[str]
    shortened: bool


def without_cues(text: str, chinese: bool) -> BareNames:
    remarks: list[str] = []
    if leading := _LEADING.match(text):
        text = text[leading.end() :]
    text, others = _OTHERS.subn(",", text)
    text = text.rstrip(" ,;:")
    if trailing := _TRAILING.search(text, max(0, len(text) - 18)):
        text = text[: trailing.start()]
    if not text.isascii() and max(text) > "\u3000":
        text = _EAST_ASIAN_TRAILING.sub("", text.rstrip("，、。．：."))
        text, more = (_CHINESE_OTHERS if chinese else _EAST_ASIAN_OTHERS).subn("", text)
        others += more
        remarks = [trim(aside) for aside in _ASIDE.findall(text)]
        text = _ASIDE.sub("", text)
    # The full stop of an initial or of Jr. is part of the name.
    stop = "." if _ABBREVIATION.search(text, max(0, len(text) - 7)) else ""
    return BareNames(trim(text) + stop, remarks, others > 0)
