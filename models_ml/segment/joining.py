"""Joining a reference's lines into one string."""

import re
import unicodedata
from collections.abc import Sequence

from models_ml.pdf.lines import CJK, is_cjk
from models_ml.segment.hyphens import Hyphens

_ADDRESS = re.compile(r"(?i)https?:|ftp:|www\.|\bdoi\.(?:org|$)|\b10\.\d{4,9}(?:/|$)|\bdoi:?10\.")
_AFTER_ADDRESS = re.compile(
    r"(?i:https?:|www\.|doi:|pmc?id|pubmed|epub|arxiv:|is[bs]n|accessed|retrieved|acesso|zugriff"
    r"|last\b|cited\b)"
    r"|[(\[（<]\D|\((?:19|20)\d\d\)[.,;]?$|\(\d\d?[./ ]"
)
_INSIDE_ADDRESS = re.compile(r"[/_=%?&#~]|\w[.-]\w|\d[A-Za-z]|[A-Za-z]\d")
_LETTERS_AT_END, _LETTERS_AT_START = re.compile(r"[^\W\d_]+$"), re.compile(r"[^\W\d_]+")
_CONJUNCTIONS = frozenset(["und", "oder", "bzw.", "and", "or", "u.", "och", "og"])
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_SPACED_OUT = re.compile(
    f"(?<=[0-9]) (?=[巻号頁年月日版章回])|(?<=[{CJK}]) (?=[、。，．」』）])|(?<=[A-Za-z0-9]) (?=[ぁ-ゖ])"
)
# Typesetters leave a little room after Latin letters inside Japanese, which comes out as a space.
_SET_APART = re.compile("(?<=[ぁ-ヺ一-鿿])([A-Za-z0-9]+) (?=[ぁ-ヺ一-鿿])")
_LETTER_SPACED = re.compile(f"(?<![{CJK}])(?:[{CJK}] ){{3,}}[{CJK}](?![{CJK}])")
_SIGN = "[./:_?=&#%~-]"
_STRETCHED = re.compile(
    rf"(?:https? ?: ?/ ?/|\b10 ?\. ?\d{{4,9}} ?/)(?:\S| (?={_SIGN}(?: |$))|(?<= {_SIGN}) )*"
)


def join_lines(lines: Sequence[str], hyphens: Hyphens, links: Sequence[str] = ()) -> str:
    """`links` are addresses that the lines link to. They show where a printed address runs on."""
    parts = [" ".join(line.translate(_LIGATURES).split()) for line in lines]
    parts = [part for part in parts if part]
    context = " ".join(parts)[:1000]
    pieces = parts[:1]
    tail = parts[0] if parts else ""
    for part in parts[1:]:
        tail = tail[tail.rfind(" ", 0, -1) + 1 :][-300:]
        spaced_doi = tail == "10." and pieces[-1].lower().endswith(("doi: 10.", "doi 10."))
        cut, glue = (0, "") if spaced_doi else _joint(tail, part.partition(" ")[0], hyphens, links, context)
        pieces[-1] = pieces[-1][: len(pieces[-1]) - cut] + glue
        pieces.append(part)
        tail = tail[: len(tail) - cut] + glue + part
    text = "".join(pieces).replace("\xad", "")
    if not text.isascii():
        text = _LETTER_SPACED.sub(lambda run: run[0].replace(" ", ""), text)
        text = unicodedata.normalize("NFC", _SET_APART.sub(r"\1", _SPACED_OUT.sub("", text)))
    return _STRETCHED.sub(_closed_up, text)


def _closed_up(address: re.Match[str]) -> str:
    """To justify a line, an address may be set as `doi . org / 10`. One such sign is mere punctuation."""
    return address[0].replace(" ", "") if len(re.findall(f" {_SIGN}", address[0])) > 1 else address[0]


def _joint(tail: str, head: str, hyphens: Hyphens, links: Sequence[str], context: str) -> tuple[int, str]:
    """How many characters to drop between the words `tail` and `head`, and what to put there."""
    if _ADDRESS.search(tail) or _ADDRESS.match(tail.lstrip("(<[") + head) and not _ADDRESS.match(head):
        return _inside_address(tail, head, links)
    if tail[-1] in "-‐\xad" and len(tail) > 1:
        left, right = _LETTERS_AT_END.search(tail[-40:-1]), _LETTERS_AT_START.match(head)
        if not left or not right or is_cjk(head):
            return 1, "-"
        if head in _CONJUNCTIONS and not hyphens.count(left[0] + head):
            return 1, "- "
        return 1, "-" if hyphens.is_real(left[0], right[0], context) else ""
    if tail[-1] in "–—/" and len(tail) > 1:
        return 0, ""
    japanese = (is_cjk(tail[-1]) or is_cjk(head)) and tail[-1] not in ",.:;"
    in_range = tail[-1].isdigit() and head[0] in "–-" and len(head) > 1
    return 0, "" if japanese or in_range or head[0] in ",;)" or tail[-1] in "([" else " "


def _inside_address(tail: str, head: str, links: Sequence[str]) -> tuple[int, str]:
    def linked(before: str) -> bool:
        return any(before + head.rstrip(".,;)>")[:8] in link for link in links)

    if tail[-1] == "\xad":
        return 1, "-" * linked(tail[-7:-1] + "-")
    if tail[-1] == "-" and linked(tail[-7:-1]):
        return 1, ""
    if linked(tail[-7:]):
        return 0, ""
    ends_here = any(link.endswith(tail.rstrip(".")[-12:]) for link in links)
    return 0, "" if not ends_here and _address_runs_on(tail, head) else " "


def _address_runs_on(tail: str, head: str) -> bool:
    if is_cjk(head) or is_cjk(tail[-1]) or tail[-1] in ",;>]":
        return False
    if tail.endswith(("://", ":", "www.", "doi.", "dx.", "doi.org/", "-", "_", "=", "%")) or re.search(
        r"10\.(\d{4,9}/?)?$", tail
    ):
        return True
    if _AFTER_ADDRESS.match(head):
        return False
    if head[0] in "/._-?=&#%~" or _INSIDE_ADDRESS.search(head.rstrip(".,;")):
        return True
    if tail[-1] in "./" and re.fullmatch(r"(?:19|20)\d\d[.,]", head):
        return "10." in tail
    if head.isdigit() and len(head) < 3 and tail[-1].isalpha():
        return False  # The day of a date.
    return head[0].isdigit() or head[0].islower() and (tail[-1] in "./" or head[-1] in ".,>")
