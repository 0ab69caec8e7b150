"""Headings that open a reference list, and those that open something else."""

import re
import unicodedata

_LIST = (
    r"references?|reference(?:list|s?andnotes|sandlinks|sandfurtherreading|sandrecommendedreading)"
    r"|notesandreferences?|(?:literature?|references?|works?|sources?)(?:cited|consulted)"
    r"|cited(?:literature|references|works)|literature|bibliograph(?:y|ie|ies)|bibliogra(?:f|ph)i[aej]a?"
    r"|bibliographic(?:al)?references|listof(?:references|literature|sources)|literaturen?"
    r"|(?:quellenund)?literatur(?:undquellen)?(?:verzeichnis|liste|hinweise?|angaben|nachweise?|auswahl)?"
    r"|quellen(?:verzeichnis|angaben|undliteratur)|referenzen|schrifttum|schriftenverzeichnis"
    r"|(?:zitierte|verwendete|weiterfuhrende|ausgewahlte|benutzte)literatur|auswahlbibliogra(?:ph|f)ie"
    r"|referencias?(?:bibliograficas?|citadas)?|(?:literatura|bibliografia)(?:citada|consultada)?"
    r"|obrascitadas"
    r"|referencesbibliographiques|ouvragescites|riferimenti(?:bibliografici)?|operecitate|referenties"
    r"|literatuur(?:lijst|opgave)?|geraadpleegdeliteratuur|referenser|referanser|referencer|kallforteckning"
    r"|litteratur(?:liste|forteckning)?|lahteet|lahdeluettelo|kirjallisuus|viitteet|pismiennictwo|referinte"
    r"|irodalom(?:jegyzek)?|hivatkozasok|kaynakca|kaynaklar|(?:seznam)?(?:pouzit[ae])?literatur[ay]"
    r"|daftarpustaka"
    r"|(?:список)?(?:использованн\w{2})?л[иі]тератур[аыи]|библиография|библиографическиисписок|βιβλιογραφια"
    r"|(?:主要|主な)?(?:参考|引用|参照)*(?:及ひ|およひ)?(?:参考|引用)?文[献獻](?:一覧|目録|リスト|表)?"
    r"|参考(?:資料|図書)|注(?:およひ|及ひ|と)?(?:参考|引用)文献|참고문헌"
)
_QUALIFIER = r"selected|select|supplementary|supplemental|additional|general|methods|chapter|main"
_KINDS = {
    "list": rf"(?:{_QUALIFIER})?(?:{_LIST}){{1,2}}(?:continued|forchapter)?",
    "sources": r"online(?:sources|quellen)|web(?:sites|references)|archiv(?:alien|alsources)|"
    r"(?:further|suggested|recommended)readings?|(?:primary|secondary|other|internet)?sources"
    r"|quellen|internetquellen|(?:primar|sekundar)literatur|fuentes|fontes|bronnen|(?:日本語|英語"
    r"|欧文|和文|邦文|外国語)文献",
    "notes": r"(?:end|foot)?notes?|anmerkungen|endnoten|fussnoten|notas|noten|[注註]釈?記?|[脚補][注註]",
    "other": r"(?:appendi|anhang|annex|anexo|apendice|付録|附録|補遺|acknowledg|danksagung"
    r"|agradecim|remerciem|謝辞"
    r"|supplementa|supportinginformation|abouttheauthor|author(?:s)?(?:contrib|bio|info|detail|note|address)"
    r"|biograph|figure(?:legend|caption)|legends|conflicts?ofinterest|competing|publishersnote|著者|略歴"
    r"|additionalinformation|funding|(?:listof|related|recent|selected)(?:publications|articles|papers)"
    r"|publikationen|veroffentlichungen|bishererschienen|openpeerreview|(?:研究|発表)業績|発表論文).{0,40}"
    r"|abstract|summary|zusammenfassung|resum(?:e|o|en)|index|tables|figures|autor(?:in|en|innen)?|vita"
    r"|introduction|einleitung|conclusions?|discussion|methods|はしめに|おわりに|要旨|概要|索引",
}
_HEADING = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()))
_SECTION = re.compile(
    r"(?:[IVX]{1,5}|[A-H])[.):]?\s+(?=\w\w)|第.{1,3}[章節]|(?i:chapter|cap[ií]t[ou]lo|kapitel|chapitre) \d+"
)
_NOT_LETTERS = re.compile(r"[\W\d_]+")


def heading_kind(text: str) -> str:
    """`list`, `sources`, `notes` or `other`; empty if the text is no heading that we know."""
    if len(text) > 60 or text[0].islower() and text[-1] in ".,":
        return ""
    section = _SECTION.match(text)
    key = _NOT_LETTERS.sub(
        "", unicodedata.normalize("NFKD", text[section.end() if section else 0 :])
    ).casefold()
    found = _HEADING.fullmatch(key[::2] if key[::2] == key[1::2] else key)
    return found.lastgroup or "" if found else ""
