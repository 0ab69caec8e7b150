"""The journal: what the metadata, the running heads and the lines above the title call it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from models_ml.paper.page import key_of
from models_ml.pdf.lines import Printed

JOURNAL = re.compile(
    r"(?i:\b(?:journal|revista|revue|rivista|zeitschrift|transactions|proceedings|annals|bulletin|acta"
    r"|letters)\b)|論文誌|学会誌|紀要|研究報告|雑誌|論文集"
)
_BEFORE_NAME = re.compile(
    r"^\d+ ?\|? (?=\w+ \w)|^.{0,60}\bet al\.?(?: ?\(\d{4}\))?[,:]? ?/?|^.{0,60} / "
    r"|^[^\d]{3,50} \(\d{4}\), (?=\D)"
    r"|^[\w'-]+(?: and [\w'-]+)?(?<=[a-z]{3})\. (?=\w+ (?:[A-Z(]|\d{4}))|^(?i:(?:original|research) article) "
)
_NAME = re.compile(
    r"\W*((?:\d )?[^\W\d][^\d|(:;©@/]{2,90}?)[\s,.●•·’]*(?:\(?(?:19|20)\d\d\b|\||,? ?(?i:vol|jg|bd)\w*\.? ?\d"
    r"|\d+ ?[(:,]|第 ?\d+ ?[巻号]|, ?(?i:doi|e?issn|https?)\b|(?<=\w{3}) I \w\w)"
)
_NOT_A_JOURNAL = re.compile(
    r"(?i)^(?:received|accepted|published|copyright|page|vol|doi|issn|http|www|article|downloaded|preprint"
    r"|chapter|available|draft|c⃝)|licen[cs]e|\bet al\b|www\.|\.(?:org|com)\b|\bof$|[，。]"
    r"|\b\w \w \w\b|publishing|corporation"
    r"|^(?:(?:jan|feb|m[aä]r|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])\w{0,6}\W*){1,2}$"
)
_SURE = 2


def find_journal(above: Sequence[str], printed: Printed, own: Iterable[str]) -> tuple[str, float]:
    """`above` are the lines over the title. `own` are the title and the authors, which heads repeat too."""
    title, *families = (key_of(text) for text in own)
    heads = [line.text for line in printed.furniture[:14]]
    subject = printed.metadata.get("subject", "")
    votes: Counter[str] = Counter()
    if (stated := printed.metadata.get("journal")) and not _NOT_A_JOURNAL.search(stated):
        return stated, 1.0
    for text in dict.fromkeys([subject * (len(subject) < 150), *heads, *above[:5]]):
        rest = " ".join(_BEFORE_NAME.sub("", text).split())
        cited = _NAME.match(rest)
        name = (cited[1] if cited else rest).strip(" ,.")
        words = set(map(key_of, name.split()))
        theirs = key_of(name) in title and len(name) > 25 or not words.isdisjoint(families)
        if 3 < len(name) < 90 and not theirs and not _NOT_A_JOURNAL.search(name):
            repeated = (text in heads and text in above) * (1 + ("Vol" in "".join(above)))
            if cited or not re.search(r"[\d/]", name):
                votes[name] += 2 * bool(cited) + 2 * bool(JOURNAL.search(name)) + repeated
    name, support = votes.most_common(1)[0] if +votes else ("", 0)
    return name, 0.99 if support >= _SURE or not name else 0.85


def named_in_heads(printed: Printed) -> set[str]:
    """The keys of the names that running heads give before a volume or year."""
    texts = (_BEFORE_NAME.sub("", line.text) for line in printed.furniture[:20])
    names = [found[1] for text in texts if (found := _NAME.match(text)) and len(text) > found.end() + 2]
    return set(map(key_of, [*names, printed.metadata.get("journal", "")])) - {""}
