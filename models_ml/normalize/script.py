"""The language of a work, where its script shows it."""

import re
from functools import cache

from models_ml.normalize.characters import HAN, HANGUL
from models_ml.normalize.draft import Draft

_KANA = "[ぁ-ゖァ-ヺ]"
_CHINESE_STYLE = "[《》]|[\\[［][JMDCN][\\]］]|書局|學報|主編|[臺台]北|北京|上海|香港|\\d\\s?期|民國"
_JAPANESE_STYLE = "[『巻]|学会|書[店房]|平成|昭和|令和"
_OTHERS = (("ko", f"[{HANGUL}]"), ("th", "[ก-ฮ]"), ("el", "[ά-ώ]{4}"), ("uk", "[їєґ]"), ("ru", "[ыэ]"))


def add_language(draft: Draft) -> None:
    title = draft.csl.get("title") or draft.csl.get("container-title") or ""
    if title.isascii() or max(title) < "\u0370":
        return
    if re.search(_KANA, title):
        draft.csl["language"] = "ja"
    elif other := next((code for code, letters in _OTHERS if re.search(letters, title)), None):
        draft.csl["language"] = other
    elif re.search(f"[{HAN}]", title):
        if is_chinese(draft.text):
            draft.csl["language"] = "zh"
        elif re.search(f"{_KANA}|{_JAPANESE_STYLE}", draft.text):
            draft.csl["language"] = "ja"


def is_chinese(text: str) -> bool:
    """Whether a reference in Han characters is Chinese, and not Japanese."""
    if re.search(_KANA, text):
        return False
    foreign = sum(map(_only_chinese, re.findall(f"[{HAN}]", text)))
    if re.search(_JAPANESE_STYLE, text):
        return foreign >= 2
    return foreign > 0 or re.search(_CHINESE_STYLE, text) is not None


@cache
def _only_chinese(character: str) -> bool:
    return not character.encode("cp932", "ignore") and bool(character.encode("gbk", "ignore"))
