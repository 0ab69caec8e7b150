"""Finds where the given name starts in a Japanese name printed without a space."""

from models_ml.normalize.crf import marginals

MODEL = "names.crfsuite"
FAMILY, GIVEN_START, GIVEN = "F", "B", "G"
# Trained on invented names, the CRF is less sure of real ones than it deserves to be.
_SHARPNESS = 1.25
_VARIANTS = str.maketrans(
    "髙﨑嵜邊邉齋齊澤濱廣國德惠眞櫻條龍瀧嶋嶌冨榮藏實壽淺關橫𠮷",
    "高崎崎辺辺斎斉沢浜広国徳恵真桜条竜滝島島富栄蔵実寿浅関横吉",
)


def split_japanese(name: str) -> tuple[int, float]:
    """The length of the family name, which may be the whole, and the probability that this is right."""
    starts = marginals(MODEL, features(name), GIVEN_START)[1:]
    chances = [chance**_SHARPNESS for chance in (*starts, max(0.0, 1 - sum(starts)))]
    best = max(chances)
    return chances.index(best) + 1, best / sum(chances)


def features(name: str) -> list[list[str]]:
    """For each character, the evidence that the given name starts there. "=" marks a whole name."""
    name = name.translate(_VARIANTS)
    scripts = "".join("h" if "ぁ" <= c <= "ゟ" else "k" if "ァ" <= c <= "ヿ" else "K" for c in name)
    rows = [["start"]]
    for at in range(1, len(name)):
        before, after = name[:at], name[at:]
        left, right = min(at, 4), min(len(after), 4)
        rows.append(
            [
                f"place{left}.{right}",
                f"scripts{scripts[at - 1 : at + 1]}{right}",
                f"={before}|",
                f"=|{after}",
                f"=across{name[at - 1 : at + 1]}",
                f"=next{after[:2]}",
                f"here{after[0]}",
                f"here{after[0]}{right}",
                f"here{left}{after[0]}",
                f"last{before[-1]}",
                f"last{before[-1]}{left}",
                f"first{name[0]}{left}",
                f"end{name[-1]}{right}",
            ]
        )
    return rows
