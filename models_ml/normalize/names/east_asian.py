"""Names in Han characters, kana and Hangul, where the family name comes first."""

import re

from models_ml.normalize.characters import HAN, HANGUL, KATAKANA
from models_ml.normalize.names.person import Name
from models_ml.normalize.names.splitter import split_japanese

_DOUBLE_FAMILY_NAME = re.compile(
    "[欧歐][阳陽]|司[马馬徒空]|[诸諸]葛|上官|[东東]方|皇甫|慕容|令狐|夏侯|公[孙孫]|尉[迟遲]|端木|宇文|[长長][孙孫]"
    "|남궁|황보|제갈|선우|독고|사공"
)
# Patterns with large ranges are slow to compile, so these wait for their first use.
_HANGUL = f"[{HANGUL}]+"
_FOREIGN_THEN_HAN = f"([{KATAKANA}]{{3,}})([{HAN}]+)"


def east_asian(words: list[str], chinese: bool, family_only: bool) -> list[tuple[Name, float]]:
    """The people in a run of words, each with the probability that the name is parted rightly."""
    lengths = [len(word) for word in words]
    if len(words) > 1 and ((min(lengths) >= 3 and sum(lengths) >= 7) or (chinese and min(lengths) >= 2)):
        return [_unspaced(word, chinese, family_only) for word in words]
    if len(words) == 1 or (len(words) > 2 and sum(lengths) <= 5):
        return [_unspaced("".join(words), chinese, family_only)]
    if len(words) % 2:
        return [({"literal": " ".join(words)}, 0.3)]
    return [({"family": words[at], "given": words[at + 1]}, 1.0) for at in range(0, len(words), 2)]


def _unspaced(text: str, chinese: bool, family_only: bool) -> tuple[Name, float]:
    if "·" in text.strip("·"):
        given, _, family = text.strip("·").rpartition("·")
        return {"family": family, "given": given}, 1.0
    if match := re.fullmatch(_FOREIGN_THEN_HAN, text):
        return {"family": match[2], "given": match[1]}, 0.8
    if len(text) == 1 or (family_only and not chinese and text < "가"):
        return {"family": text}, 1.0
    if chinese or re.fullmatch(_HANGUL, text):
        if len(text) > 4:
            return {"literal": text}, 0.8
        at = 2 if len(text) == 4 or (len(text) == 3 and _DOUBLE_FAMILY_NAME.match(text)) else 1
        probability = 1.0
    else:
        at, probability = split_japanese(text)
    if at == len(text):
        return {"family": text}, probability
    return {"family": text[:at], "given": text[at:]}, probability
