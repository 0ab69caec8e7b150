"""What one line's text says about it, whatever its place. No cue names a publisher."""

import re
from bisect import bisect
from typing import NamedTuple

from models_ml.pdf.lines import CJK
from models_ml.segment.headings import heading_kind
from models_ml.segment.markers import Marker, marker_of

_U = "A-ZÀ-ÖØ-ÞĆČĐİŁŐŘŚŞŠŹŻŽΑ-ΩА-ЯЁ"
_L = "a-zß-öø-ÿā-žα-ωа-яё"
_PARTICLE = r"(?:(?:[vV][ao]n|[dD]e[lrn]?|[dD][aiou]s?|[lL][ae]|te[nr]|[aAeE]l)[ -]|d['’])"
_NAME = rf"{_PARTICLE}{{0,2}}[{_U}][\w'’-]{{1,30}}(?: [{_U}][\w'’-]{{1,30}})?"
_OPENINGS = {
    "ditto": r"[-–—―─_ー－]{2,}|[—―–][.,:( ]|(?:[Dd]ers|[Dd]ies|[Ii]dem|[Ii]bid|[Ee]bd)\b|同[上書 　（(『「]",
    "link": r"(?i:https?:|www\.|doi\b|url\b|10\.\d{4})",
    "in": r"(?:In|in|Em|En|Dans)[: ]",
    "cue": r"(?i:retrieved|available|accessed|online|dispon|acesso|verfügbar|vol\b|pp?\.|no\.|isbn"
    r"|pmid|epub)",
    "family_initial": rf"{_NAME}, ?[{_U}](?:\.|\b)",
    "vancouver": rf"{_NAME} [{_U}]{{1,3}}(?:[,.:;]| \(| et | and |-[{_U}])",
    "initial_family": rf"(?:[{_U}]\.[ -]?){{1,3}} ?{_NAME}",
    "family_given": rf"{_NAME}, [{_U}][{_L}]+(?:[ -][{_U}][\w.]*)?(?:[,./;:]| ?\(| and | und | &| \d)",
    "capital_family": rf"[{_U}]{{2}}[{_U}'’ -]{{0,25}},?"
    rf" [{_U}][{_L}]+(?:[ -][{_U}][\w.]*)?(?:[,./;:]| ?\(| et )",
    "body_year": rf"[{_U}][^\d,:(]{{1,60}}[ ,.]\(?(?:19|20)\d\d[a-z]?[).:]",
    "given_family": rf"[{_U}][{_L}]+(?: [{_U}]\.)* {_NAME}(?:,| and |\.)",
    "cjk_year": rf"[{CJK} ,]{{2,30}}?[ (（,，]+[12１２][0-9０-９]{{3}}",
    "cjk_name": r"[\u3400-\u9fff]{1,3}[ 　]?[\u3041-\u30fa\u3400-\u9fff]{1,4}"
    r"(?:[,，、・:：.．「『（(]| [“\"])",
    "kana": r"[\u3041-\u309f]",
    "quote": r"[\"“„‘'«»「『]",
    "bracket": r"[(\[（]",
    "cjk": rf"[{CJK}]",
    "year": r"(?:19|20)\d\d\b",
    "digit": r"\d",
    "capitals": rf"[{_U}]{{3}}",
    "capital": rf"[{_U}]",
    "lower": r"\w",
}
_ENDINGS = {
    "initial": rf"(?<!\w)[{_U}]\.",
    "abbreviation": r"\b(?i:pp?|vol|no|nr|eds?|hrsg|hg|al|proc|int|conf|bd|jg)\.",
    "year_stop": r"(?:19|20)\d\d[a-z]?\)?[.．]",
    "number_stop": r"\d[.．。]",
    "bracket_stop": r"[)\]）][.．。]",
    "stop": r"[.．。]",
    "hyphen": r"[-‐–\xad]",
    "comma": r"[,，、;；:：&/(（]",
    "function": r"\b(?:and|of|the|in|In|for|on|to|an?|with|from|at|und|de[rsl]?|die|im|zur|von|y|e|et|do|da)",
    "digit": r"\d",
    "bracket": r"[)\]）]",
    "quote": r"[\"”“’»」』?!]",
    "cjk": rf"[{CJK}]",
}
_OPENING, _ENDING = (
    re.compile("|".join(f"(?P<{name}>{pattern}){end}" for name, pattern in table.items()))
    for table, end in ((_OPENINGS, ""), (_ENDINGS, "$"))
)
_WORDS = {
    "venue": "journal proceedings proc conference symposium workshop press verlag zeitschrift"
    " revista rev university"
    " trans transactions lett sci res int thesis"
    " dissertation arxiv"
    " editora publishing publishers london york berlin oxford cambridge frankfurt münchen paris",
    "part": "vol pp eds ed hrsg hg edn editors jg bd heft aufl isbn issn pages",
    "web": "http https www doi retrieved accessed available crossref pubmed pmid disponível acesso url",
    "prose": "is are was were we this that these which be been has have not can our it also however would"
    " ist sind wird werden nicht dass daß sich auch diese wurde sie es aber hat kann que é foi são"
    " se est sont",
    "note": "vgl siehe ebd ibid cf see cit ders",
    "person": "he she his her professor prof received degree member interests currently born mail email geb"
    " wissenschaftlicher wissenschaftliche arbeitsschwerpunkte dr tel fax department"
    " studium professorin lecturer forschungsschwerpunkte mitarbeiter mitarbeiterin veröffentlichungen",
    "notice": "copyright license licence licensee creative commons publisher cite citation correspondence"
    " corresponding accepted revised submitted conflict declare thank thanks grant funding"
    " supported author authors"
    " manuscript reserved article recebido aprovado eingereicht",
}
_WORD_KIND = {word: kind for kind, words in _WORDS.items() for word in words.split()}
_WORD = re.compile(r"[^\W\d_]+")
_NUMERIC = {
    "year": r"(?<!\d)(?:1[89]|20)\d\d(?!\d)",
    "dated": r"[(（](?:1[89]|20)\d\d[a-z]?[)）][.:,，．、「『 ]|[.,] (?:19|20)\d\d[a-z]?[.:;]",
    "range": r"\d ?[-–－~〜]+ ?\d",
    "issue": r"\d ?[(（]\d{1,3}[)）]|\d[:：] ?\d",
    "cites": r"[a-z] \[\d|[a-z] \([^()]{3,40} (?:19|20)\d\d",
    "decimal": r"\d\.\d+(?: |$)|\d ?%|=",
}
_JAPANESE = {
    "venue": "学会|論文[誌集]|研究報告|紀要|出版|書[店房院]|[新聞談]社|大会|シンポジウム|雑誌|[『』]",
    "part": "[0-9０-９〇一二三四五六七八九十] ?[巻号頁]|[編訳著][)）,，『（(]|ページ",
    "prose": "[るたいすん][。．]|[はがてし][、，]|である|ている|され[たる]",
    "person": "卒業|修了|入社|教授|従事|会員|博士[（(]|受[付理]|採録",
    "note": "前掲|同上|参照[。．]|を参照",
}
_NUMERIC_CUES, _JAPANESE_CUES = (
    [(name, re.compile(pattern).search) for name, pattern in table.items()] for table in (_NUMERIC, _JAPANESE)
)
_INITIALS = re.compile(rf"[ ,.][{_U}](?:\.|[{_U}]?,)").findall
_CAPTION = re.compile(r"(?i:fig(?:ure|ura)?|tab(?:le|elle|la|ela)?|abb(?:ildung)?|図|表)\.? ?[A-Z]?\d").match
_NOTICE = re.compile(
    r"\(?(?:©|Copyright|(?:How to|Please|To) cite|Cite (?:this|as)|(?:Recommended |Suggested )?[CZ]itation\b"
    r"|C[oó]mo citar|(?:Manuscript |Article )?(?:[Rr]eceived|[Aa]ccepted|[Ss]ubmitted|[Rr]evised)\b"
    r"|Published online"
    r"|Recebido|Recibido|Aprovado|Eingereicht|Open [Aa]ccess|Key ?words|Abbreviations|Correspond|Anschrift"
    r"|(?:Associate|Handling|Responsible) [Ee]ditor|Edited by|Disclaimer|Publisher.s [Nn]ote|Conflicts? of)"
).match
_PUNCTUATION = re.compile("[.,;:()，．、（）]").findall
_HAS_DIGIT, _HAS_CJK = re.compile(r"\d").search, re.compile(f"[{CJK}]").search


class Cues(NamedTuple):
    marker: Marker | None
    heading: str
    opening: str
    ending: str
    content: tuple[str, ...]


def cues_of(text: str) -> Cues:
    marker = marker_of(text)
    body = text[marker.end :] if marker else text
    words = _WORD.findall(body.lower())
    content = {_WORD_KIND[word] for word in _WORD_KIND.keys() & words}
    if _HAS_DIGIT(body):
        content.update(name for name, search in _NUMERIC_CUES if search(body))
    if not body.isascii() and _HAS_CJK(body):
        content.update(name for name, search in _JAPANESE_CUES if search(body))
    if initials := len(_INITIALS(body)):
        content.add("initial" if initials == 1 else "initials")
    if not words:
        content.add("no_words")
    elif len(body) > 30:
        marks = len(_PUNCTUATION(body))
        content.add(("plain", "punctuated", "dense")[bisect((0.035, 0.09), marks / len(body))])
    if ". . ." in body or "....." in body:
        content.add("leader")
    if _CAPTION(text):
        content.add("caption")
    if _NOTICE(text):
        content.add("imprint")
    opening, ending = _OPENING.match(body), _ENDING.search(body, max(0, len(body) - 7))
    last_word = body[body.rfind(" ") + 1 :]
    return Cues(
        marker,
        heading_kind(text),
        opening and opening.lastgroup or "other",
        "link"
        if "/" in last_word[:-1] and "." in last_word[:-1] and last_word[-1].isalnum()
        else ending and ending.lastgroup or "word",
        tuple(sorted(content)),
    )
