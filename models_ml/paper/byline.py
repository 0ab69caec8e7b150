"""The authors: the run of lines beside the title that reads as a list of names."""

import re
from collections.abc import Sequence

from models_ml.normalize.names.lists import read_names
from models_ml.pdf.lines import CJK, Line
from models_ml.records import Csl

_MARKS = re.compile(
    r"\S+@\S+|[（(][^()（）]{0,40}[)）]|[\d*∗†‡§¶⁎⋆✉#\ufffd\ue000-\uf8ff]+|^(?i:by|von|por|authors?:) "
)
_DEGREES = re.compile(
    r"\b(?:Ph\.?D|M\.D|MD|M?Sc|BSc|MPH|MBBS|RN|MS|MM|Prof|Dr|(?:Senior |Student )?(?:Member|Fellow),? IEEE)\b\.?"
)
_BETWEEN = re.compile(r"[,;，、；·•|&]|\b(?:and|und|AND|y|e|et)\b(?![.-])|\s{3,}")
_PARTICLES = frozenset(
    [
        "van",
        "von",
        "de",
        "der",
        "den",
        "da",
        "das",
        "do",
        "dos",
        "di",
        "del",
        "la",
        "le",
        "el",
        "al",
        "bin",
        "ter",
    ]
)
_NOT_NAMES = re.compile(
    r"(?i)\b(?:univers|institut|departm|depart[ae]m|college|school|facult|laborator|cent(?:er|re)\b|hospital|research|abstract"
    r"|article|introduc|keyword|journal|science|review|received|open\b|access|editor|thesis|paper|division|academy"
    r"|(?:the|of|for|in|on|with|a study|inc|ltd)\b)|大学|研究|学部|会社|機構|センター|概要|要旨|はじめに|キーワード|論文|年度|教[授員]|[:：。?]"
)
_JAPANESE = re.compile(f"[{CJK}]")
_REACH = 14


def find_authors(lines: Sequence[Line], title: Sequence[Line]) -> tuple[list[Csl], float]:
    page = [line for line in lines if line.page == title[0].page]
    start, end = page.index(title[0]), page.index(title[-1]) + 1
    names = _first_run(page[end : end + _REACH]) or _first_run(page[max(0, start - 4) : start])
    sure = bool(names)
    names = names or _first_run([line for line in page[:40] if line not in title])
    people: list[Csl] = []
    confidence = 0.98 if sure else 0.6
    for name in dict.fromkeys(names):
        read, clear, probability = read_names(name, False)
        people += [dict(person) for person in read]
        confidence = min(confidence, max(probability, 0.8) if clear else 0.7)
    return people, confidence if people else 0.3


def _first_run(lines: Sequence[Line]) -> list[str]:
    """Later lines count if they are set like the first: each author may have an address beneath."""
    texts: list[str] = []
    first = last = None
    for line in lines:
        text = _bare(line)
        if first and (abs(line.size - first.size) > 0.04 * first.size or line.font != first.font):
            if (
                len(line.text) > 70
                and line.size > 0.97 * first.size
                or re.match(r"(?i)abstract|概要|要旨", text)
            ):
                break
            continue
        parts = _parts(text)
        if (
            parts
            and sum(map(_is_name, parts)) >= max(1, len(parts) - (2 if len(parts) > 2 else 0))
            and not _NOT_NAMES.search(text)
        ):
            if first and bool(_JAPANESE.search(text)) != bool(_JAPANESE.search(first.text)):
                break  # The same people, romanised.
            runs_on = (
                last
                and line.baseline - last.baseline < 1.8 * line.size
                and len(_parts(texts[-1])) > 1
                and not _JAPANESE.search(text)
            )
            texts.append((" " if runs_on else ", ") + text)
            first, last = first or line, line
        elif (
            last
            and line.column == last.column
            and line.baseline - last.baseline < 1.8 * line.size
            and len(parts) == 1
            and len(_parts(texts[-1])) > 1
            and len(text.split()) == 1
        ):
            texts.append(" " + text)
        elif first:
            break
    return [part for part in _parts("".join(texts)) if _is_name(part)]


def _bare(line: Line) -> str:
    text = line.text
    for start, end in reversed(line.raised):
        text = f"{text[:start]},{text[end:]}"
    return _DEGREES.sub(",", _MARKS.sub(",", text))


def _parts(text: str) -> list[str]:
    if _JAPANESE.search(text) and not re.search("[ァ-ヶ]・", text):
        return [
            name for part in re.split(r"[,，、・;]|\s{3,}", text) for name in _japanese_names(part.split())
        ]
    return [part for part in (" ".join(part.split()) for part in _BETWEEN.split(text)) if len(part) > 1]


def _japanese_names(words: list[str]) -> list[str]:
    """Spaces part names from one another, family from given names, or every character."""
    if len("".join(words)) <= 6:
        return [(" " if len(words) == 2 else "").join(words)] if words else []
    if len(words) % 2 == 0 and all(len(word) <= 3 for word in words[::2]) and max(map(len, words)) > 1:
        return [f"{family} {given}" for family, given in zip(words[::2], words[1::2], strict=True)]
    return words


def _is_name(text: str) -> bool:
    if _JAPANESE.search(text):
        return bool(
            re.fullmatch(
                r"[\u3400-\u9fff々ヶノ\uf900-\ufaff\U00020000-\U0003134f]{1,3} ?[^\W\da-zA-Z]{1,4}|[ァ-ー]+[・ ][ァ-ー・]+",
                text,
            )
        )
    words = text.replace(".", ". ").split()
    return 2 <= len(words) <= 7 and all(
        word.lstrip("-‐")[:1].isupper() or word in _PARTICLES or word[:2] in ("d'", "d’") for word in words
    )
