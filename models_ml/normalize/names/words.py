"""The shape of each word in a name, as one letter, so that rules can be patterns over shapes.

I  initials: J, J.-P., Th.      A  two to four capitals: initials (JD) or a name (LEE)
C  a word in capitals           W  any other capitalised word, or katakana
p  a lower-case particle        l  any other lower-case word
s  a suffix: Jr, 3rd            K  Han, hiragana or Hangul
o  a word that only an organisation's name has
"""

import re
from functools import lru_cache

from models_ml.normalize.characters import HAN, HANGUL, HIRAGANA

# ruff: noqa: SIM905
PARTICLES = frozenset(
    """af al av ben bin binti d' da dal dall' dalla das de degli dei del dela della delle den der des di do
    dos du e el i ibn la las le les lo los op st st. 't te ten ter van vande vanden vander vom von y zu zum
    zur""".split()
)
SUFFIXES = frozenset("Jr Sr jr sr Jnr Snr jun sen 2nd 3rd 4th 2d 3d III".split())
_LINKING = frozenset("of for the on in für fur para pour sur sobre voor för per".split())
_DIGRAPHS = "Ch|Th|Ph|Sh|Zh|Kh|Yu|Ya|Ju|Chr|Wm|Fr|St|Ts|Ll"
_EAST_ASIAN = re.compile(f"[{HAN}{HIRAGANA}{HANGUL}]")


@lru_cache(maxsize=20_000)
def shape(word: str) -> str:
    bare = word.rstrip(".")
    if bare in SUFFIXES:
        return "s"
    if not word.isascii() and _EAST_ASIAN.search(word):
        return "K"
    if word.islower():
        if word in PARTICLES or word in ("v.", "v.d.", "d."):
            return "p"
        return "o" if word in _LINKING else "I" if len(bare) == 1 else "l"
    if bare.isupper() and bare.isalpha():
        return "I" if len(bare) == 1 or (len(bare) <= 3 and word != bare) else "A" if len(bare) <= 4 else "C"
    if _is_initials(word):
        return "I"
    # McDONALD and d'ERRICO count as capitals.
    return "C" if (word[2:].isupper() and len(word) > 5) or word.isupper() else "W"


def _is_initials(word: str) -> bool:
    parts = [part for part in re.split(r"[.-]", word) if part]
    if not parts or len(word) > 14 or not word.lstrip("-")[:1].isupper():
        return False
    if len(parts) == 1:
        return bool(
            re.fullmatch(
                rf"-?(?:(?:{_DIGRAPHS})\.|[CTPZK]h|\w\.?|[A-Z]+(?:d[aeo]?|vd?)[A-Z]{{1,2}}|[B-DF-HJ-NP-TV-Z]+d[aeo]s?)",
                word,
            )
        )
    if all(part.isalpha() and len(part) <= 2 and part.isupper() for part in parts):
        return "." in word or min(map(len, parts)) == 1
    return all(
        (len(part) == 1 and part.isalpha()) or ("." in word and re.fullmatch(_DIGRAPHS, part))
        for part in parts
    )
