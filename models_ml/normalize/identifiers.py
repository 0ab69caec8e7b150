"""ISBN, ISSN, arXiv and PubMed identifiers, and the numbers of reports and patents."""

import re

from models_ml.normalize.characters import DASHES, narrow
from models_ml.normalize.draft import Draft, Field
from models_ml.normalize.links import add_link

_DASH = re.compile(f"[{DASHES}]")
_ARCHIVES = (
    "astro-?ph|cond-?mat|gr-?qc|hep-?(?:ex|lat|ph|th)|math-?ph|nucl-?(?:ex|th)|quant-?ph|q-?bio|chao-dyn|solv-int"
    "|alg-geom|q-alg|dg-ga|funct-an|patt-sol|adap-org|comp-gas|cmp-lg|chem-ph|atom-ph|supr-con|mtrl-th"
    "|physics|math|nlin|cs"
)
# These read text that has lost its spaces.
_ARXIV = re.compile(
    rf"(?:arxiv(?:preprint|e-?prints?)?[:.,]?)*(?:abs/)?((?:{_ARCHIVES})(?:\.[a-z]{{2}})?/\d{{7}}|\d\d[01]\d\.\d{{4,5}})"
    r"(v\d{1,2})?(?!\d)(?:\[[a-z.-]{2,24}\]?)?",
    re.IGNORECASE,
)
_KNOWN = re.compile(
    r"(?:(?:pubmed)?(?:central)?(?:pmc?id)?:?(?P<PMCID>PMC\d{3,9}))|(?:(?:pubmed)?pmid|pubmed|medline):?(?P<PMID>\d{1,9})"
    r"|e?-?isbn(?:-?1[03](?=:|97))?:?(?P<ISBN>97[89](?:-?\d){10}(?!\d)|\d[\d-]{5,20}x?)"
    r"|[ep]?-?issn:?(?P<ISSN>\d{4}-?\d{3}[\dx])",
    re.IGNORECASE,
)
_SCHEME_BEFORE = re.compile(r"(?i)(?:isbn(?:-1[03])?|issn|pmid|pubmed|arxiv)[\s:：]{0,3}$")
_BARE_ISBN = re.compile(r"97[89](?:-?\d){10}|(?:\d-?){9}[\dXx]")
_LINK = re.compile(r"(?i)doi\b|https?:|10\.\d{4,9}/")
_OTHER_SCHEME = re.compile(
    r"(?i)(?:MR|Zbl|OCLC|LCCN|NAID|NCID|CRID|JSTOR|hdl|urn|bibcode|PII|NIHMS|WOS)(?![a-z])"
)
_NUMBER_CUE = re.compile(r"^(?:No|Nr|Number|n)\b[.°]? ?|^# ?")


def add_identifiers(draft: Draft) -> None:
    for field in draft.labelled("identifier"):
        if add_known_identifiers(draft, field):
            continue
        if _LINK.match(field.text):
            add_link(draft, field)
        elif _OTHER_SCHEME.match(field.text):
            draft.note(field)
        else:
            draft.put("number", _NUMBER_CUE.sub("", field.text) or field.text, field)


def add_known_identifiers(draft: Draft, field: Field) -> bool:
    """Adds the identifiers of known schemes that the field holds, and says whether it held any."""
    scheme = _SCHEME_BEFORE.search(draft.before(field, 12))
    text = _DASH.sub("-", "".join(narrow((scheme[0] if scheme else "") + field.text).split()))
    if (arxiv := _ARXIV.match(text)) and (field.label == "identifier" or not text[0].isdigit()):
        draft.put("archive", "arXiv", field)
        draft.put("archive_location", arxiv[1] + (arxiv[2] or ""), field)
        if text.startswith("abs/") and draft.labelled("journal"):
            # CoRR's volumes are its arXiv identifiers.
            draft.put("volume", arxiv[0], field)
        rest = text[arxiv.end() :]
    else:
        if field.label == "identifier" and _BARE_ISBN.fullmatch(text) and _is_valid("ISBN", text):
            text = f"ISBN:{text}"
        matches = list(_KNOWN.finditer(text))
        if not matches:
            return False
        for match in matches:
            key = match.lastgroup or ""
            value = match[key].upper().strip("-")
            draft.put(key, value, field)
            if not _is_valid(key, value):
                draft.doubt(key.lower(), field)
        rest = _KNOWN.sub("", text)
    if any(map(str.isalnum, rest)):
        draft.note(field)
    return True


def _is_valid(key: str, value: str) -> bool:
    if key not in ("ISBN", "ISSN"):
        return True
    # Few references have either, and stdnum is slow to import.
    from stdnum import isbn, issn

    return bool(isbn.is_valid(value) if key == "ISBN" else issn.is_valid(value))
