"""Words that name a kind of work, such as "PhD thesis" or "Working Paper No. 12"."""

import re

# The first CSL type whose pattern is found wins.
_KINDS = {
    "thesis": r"\bthes[ie]s|dissert|\bdiss\b|\bthèse|\bthese de|\bte(?:se|sis|si)\b|habilitation|proefschrift"
    r"|(?:diplom|master|magister|bachelor|doktor)-?arbeit|avhandling|väitöskirja|pro gradu|opinnäyte"
    r"|^mémoire|^ph\.? ?d\b|monografia|(?:博士|修士|卒業|学位|學位|硕士|碩士)(?:学位)?[論论]文",
    "patent": r"\bpatent|\bpat\.|\bbrevet|特許|特開",
    "report": r"(?:working|discussion|occasional|research|white|policy|staff|technical) (?:paper|note|brief)"
    r"|\breports?\b|\btech\.? ?(?:rep|note)|\bmemo(?:randum)?\b|arbeitspapier|diskussionspapier|bericht\b"
    r"|\brapport\b|relatório|\binforme\b|documento? de tra|texto para discuss"
    r"|(?:ディスカッション|ワーキング).?ペーパー|報告書",
    "dataset": r"\bdata ?(?:set|file|base)\b|データセット",
    "software": r"software|computer program|source code|\br package|mobile app",
    "motion_picture": r"\b(?:video|film|motion picture|dvd|webinar)\b",
    "broadcast": r"podcast|broadcast|\b(?:tv|television|radio) (?:series|program)",
    "song": r"^(?:song|album|audio|sound recording)",
    "post-weblog": r"\b(?:web ?log|blog)\b",
    "post": r"^(?:tweet|status update|online forum|post$)",
    "map": r"^map$",
    "graphic": r"^(?:photograph|image|painting|infographic)$",
    "speech": r"^(?:poster|lecture|keynote|talk|oral)\b|presentation|\bpresented\b|slides"
    r"|(?:ポスター|口頭)発表|招待講演",
    "interview": r"^interview",
    "personal_communication": r"(?:personal|private) comm",
    "manuscript": r"manus[ck]ript|mimeo|^unpublished$",
    "article": r"\bpreprint",
    "standard": r"^(?:standard|std|rfc)$",
    "document": r"^(?:press release|brochure|fact ?sheet|pamphlet|editorial|letter|abstract)$",
}
_PATTERNS = [(kind, re.compile(pattern)) for kind, pattern in _KINDS.items()]
_NUMBERED = re.compile(
    r"(.{3,}?)[ ,:]{1,3}(?:(?:No|Nr|Number|n|N)\b[.°º]? ?|n[°º] ?|# ?)?([A-Za-z/-]{0,12}\d[\w./:,–-]{0,24})"
)
_LONGEST = 120


def kind_named(text: str) -> str | None:
    if len(text) > _LONGEST:
        return None
    text = text.lower()
    return next((kind for kind, pattern in _PATTERNS if pattern.search(text)), None)


def part_number(text: str) -> tuple[str, str]:
    """ "Working Paper No. 12" as its name and its number, which may be empty."""
    match = _NUMBERED.fullmatch(text) if len(text) <= _LONGEST else None
    return (match[1].rstrip(" ,"), match[2]) if match else (text, "")
