"""Removes from a list of names the words that are no names: et al., eds., 編, 他."""

import re

from models_ml.normalize.edges import trim

_ROLES = r"eds?|éds?|editors?|hrsg|hgg?|orgs?|coords?|dirs?|comps?|red|trans|transl|trad|übers|translators?|editor[ae]s"
_OTHERS = re.compile(
    r"(?<![^\W\d])(?:(?:et|Et|ET)\.? ?(?:al|Al|AL)(?:ii|\b)|et ?coll?\b|e cols?\b|u\. ?a\b|(?:and|&) (?:\d+ )?(?:others|colleagues|co-?authors)"
    r"|[ye] (?:otros|outros|altri)|i in\b|ym\b|m\. ?fl\b|и др\b)\.?|\.\.\.|…|\. \. \.",
)
_LEADING = re.compile(
    r"(?:\[\d+\]|\d+[.)]|[Ii]n:|In(?= [A-Z]\.)|[Ss]ee(?: also| further| generally|,? e\.g\.,?)?(?= \S+ \S)|[Cc]f\.|[Vv]gl\."
    r"|(?i:(?:edited|ed\.|translated|trans\.|revised) by|(?:hrsg\.|hg\.|herausgegeben|[üu]bersetzt) v(?:on|\.)"
    r"|sous la dir(?:\.|ection) de|a cura di|(?:tradu\w+|trad\.|fr\.) (?:de|par|por)|eds?\.|trans\.|by|and|&)) "
)
_TRAILING = re.compile(
    rf"(?:[(\[] ?(?i:{_ROLES})\.? ?[)\]]?|,? (?:{_ROLES}|Eds|Hrsg|Trans|Editors?)|, Ed(?=\.))\.?$"
)
_EAST_ASIAN_ROLE = "責任編集|[共編監主]?[編著訳譯]|監修|校[注訂]|[主]?编著?|译"
_EAST_ASIAN_TRAILING = re.compile(
    rf"(?<=..)(?:[ :：(（\[［]*(?:{_EAST_ASIAN_ROLE})[)）\]］]?)(?=$|[,，、;・/／])"
)
_EAST_ASIAN_OTHERS = re.compile(
    r"(?<=[^\x00-\x1f]{2})[ ,，、\[［(（]*(?:(?:他|ほか|외)(?: ?\d+ ?[名명])?|(?<![ぁ-ん])ら)[\]］)）]?$"
)
_CHINESE_OTHERS = re.compile(r"(?<=..)[ ,，、]*等人?$")
# A transcription's original spelling, as in ガベッタ（Gabetta）
_ORIGINAL = re.compile(r"(?<=[ァ-ー]) ?[(（][A-Za-zÀ-ž ,.'-]{1,60}[)）]")


def without_cues(text: str, chinese: bool) -> tuple[str, list[str]]:
    """The names alone, and any remarks that stood among them."""
    remarks: list[str] = []
    if leading := _LEADING.match(text):
        text = text[leading.end() :]
    text = _OTHERS.sub(",", text).rstrip(" ,;:")
    if trailing := _TRAILING.search(text, max(0, len(text) - 18)):
        text = text[: trailing.start()]
    if not text.isascii() and max(text) > "\u3000":
        remarks = [trim(original) for original in _ORIGINAL.findall(text)]
        text = _EAST_ASIAN_TRAILING.sub("", _ORIGINAL.sub("", text).rstrip("，、。．：."))
        text = (_CHINESE_OTHERS if chinese else _EAST_ASIAN_OTHERS).sub("", text)
    stop = "." if text.rstrip(" ,;:").endswith(".") else ""
    text = trim(text)
    # The full stop of an initial or of Jr. is part of the name.
    return text + stop if re.search(r"\b(?:\w|[JS]r|Inc|Ltd)$", text[-4:]) else text, remarks
