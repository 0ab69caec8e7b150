"""Telling names from the other things that a byline holds."""

import re

from models_ml.pdf.lines import CJK, Line

_MARKS = re.compile(
    r"\S+@\S+|[（(][^()（）]{0,40}[)）]|[\d*∗†‡§¶⁎⋆✉#\ufffd\ue000-\uf8ff]+|^(?i:by|von|por|par|authors?:) "
    r"|^(?:著者|氏名|執筆者)[:： ]"
)
_DEGREES = re.compile(
    r"\b(?:Ph\.? ?D|M\.D|MD|[MB]?Sc|MPH|MBBS|RN|PT|[MB][SMBA]|Prof|Dr|ID|(?:Senior "
    r"|Student )?(?:Member|Fellow),? [A-Z]{3,5})"
    r"\b\.?"
)
_BETWEEN = re.compile(r"[,;，、；·•|&/]|\b(?:and|und|AND|y|e|et)\b(?![.-])|\s{3,}| \.(?=[ ,]|$)")
_PARTICLES = frozenset("van von de der den da das do dos di del la le el al bin ter zu".split())  # noqa: SIM905
INSTITUTION = re.compile(
    r"(?i)\b(?:universi|institut|depart[ae]?m|college|school|facul|laborator|cent(?:er|re)\b"
    r"|hospital|research"
    r"|division|academy|hochschule|inc\b|ltd\b)|大学|研究[科所室院]|学部|会社|機構|センター"
)
_OTHER = re.compile(
    r"(?i)\b(?:abstract|article|introduc|keyword|journal|science|review|received|open\b|access|editor|thesis"
    r"|paper|commons|licen[cs]e|protocol|contribution|anno\b|(?-i:at|im)\b|(?:the|of|for|in|on|with"
    r"|die|zur)\b)"
    r"|研究|概要|要旨|はじめに|キーワード|論文|年度|教[授員]|分析|文献|では|[のをは][一-鿿]|[:：。?]"
)
_JAPANESE_NAME = re.compile(
    r"[\u3400-\u9fff々ヶノ\uf900-\ufaff\U00020000-\U0003134f]{1,3} ?[^\W\da-zA-Z]{1,4}"
    r"|[ァ-ー]+[・ ][ァ-ー・]+"
)
is_japanese = re.compile(f"[{CJK}]").search


def bare(line: Line) -> str:
    """The line with commas for its marks and degrees, and without an address that follows a name."""
    text = line.text
    for start, end in reversed(line.raised):
        text = f"{text[:start]},{text[end:]}"
    text = _DEGREES.sub(",", _MARKS.sub(",", text))
    if address := INSTITUTION.search(text):
        name, comma, _ = text[: address.start()].partition(",")
        return name + comma if len(name.split()) > 1 and comma and not is_japanese(text) else ""
    return text


def parts_of(text: str) -> list[str]:
    if is_japanese(text) and not re.search("[ァ-ヶ]・", text):
        return [name for part in re.split(r"[,，、・;]|\s{3,}", text) for name in _unspaced(part.split())]
    return [part for part in (" ".join(part.split()) for part in _BETWEEN.split(text)) if len(part) > 1]


def is_name(text: str) -> bool:
    if _OTHER.search(text):
        return False
    if is_japanese(text):
        return bool(_JAPANESE_NAME.fullmatch(text))
    words = text.replace(".", ". ").split()
    return 2 <= len(words) <= 7 and all(
        word.lstrip("-‐")[:1].isupper() or word in _PARTICLES or word[:2] in ("d'", "d’") for word in words
    )


def reads_as_names(line: Line) -> bool:
    """A name may be cut at either end of the line, and one in a long line may be oddly typed."""
    parts = parts_of(bare(line))
    odd = [part for part in parts if not is_name(part)]
    spare = 2 if len(parts) > 3 else 1 if len(parts) > 2 or line.raised and len(parts) > 1 else 0
    spare *= not is_japanese(line.text)
    return len(odd) <= spare < len(parts) and not any(_OTHER.search(p) or len(p) > 30 for p in odd)


def _unspaced(words: list[str]) -> list[str]:
    """Spaces part Japanese names from one another, family from given names, or every character."""
    if len("".join(words)) <= 6:
        return [(" " if len(words) == 2 else "").join(words)] if words else []
    if len(words) % 2 == 0 and all(len(word) <= 3 for word in words[::2]) and max(map(len, words)) > 1:
        return [f"{family} {given}" for family, given in zip(words[::2], words[1::2], strict=True)]
    return words
