"""Tells the name of an organisation from a person's."""

# ruff: noqa: SIM905
import re
from functools import lru_cache

# Words that head an organisation's name, in the main European languages.
_HEAD = re.compile(
    r"""(?:academ|agenc|ag[eê]n[cz]i|administra|associa|asocia|authorit|bibliot|collaborat|commiss|comis|comiss
    |coordena|committee|comit[eéê]|conselho|consejo|conseil|consiglio|consorti|corporat|departa?ment|départ|directora
    |f[eé]d[eé]ra[tcç]|f[ou]u?nda[tcçz]|fondat|government|gobierno|governo|gouvern|in?stitut|istitut|laborat|minist[eérè]
    |observat[oó]r|organi[sz]a|parliament|prefeitura|secretar|soci[eé][td]|universi)\w*
    |\w*(?:[^a-z]?amt(?:es)?|anstalt|agentur|ministerium|institut|gesellschaft|stiftung|verband|verein|zentrum|kommission
    |regierung|ausschuss|gruppe|bundestag|beirat|konferenz|ministeriö|keskus|laitos|verket|styrelsen)
    |alliance|bureau|cent(?:er|re|ro)s?|college|company|congress|council|group|groupe|grupo|initiative|investigators
    |library|museum|network|office|panel|programme|program|project|team|union|bank|banco|board|forum|fund|trust""",
    re.VERBOSE,
)
# Words that mark an organisation, but may as well continue the name before them.
_TELLING = frozenset(
    """affairs american authors contributors community developers development division education energy
    environment european executive federal force global gmbh health inc institution international limited
    report review llc ltd
    corp national nacional nations plc research resources safety science sciences service services
    software states statistics survey systems technologies technology united world press editors staff
    assembly conference partnership coalition study working labs news""".split()
)
_EAST_ASIAN = re.compile(
    r"[会會会省庁局県府都市団]$(?<=...)|[部課所院室社館署町村区区党班組组館连]$(?<=.....)|[一-鿿ァ-ー]社$"
    r"|大[学學]|学会|協会|研究|委員|委员|会社|法人|機構|機関|財団|銀行|新聞|編集|連[合盟]|政府|会議|図書|博物|出版|事務|中心|公司|国立|国際"
    r"|センター|チーム|グループ|プロジェクト|フォーラム|コンソーシアム|[부청원회소처단사교]$(?<=....)"
)


@lru_cache(maxsize=20_000)
def word_strength(word: str) -> int:
    """2 for a word that heads an organisation's name, 1 for one that suggests it, else 0."""
    word = word.lower().strip(".()")
    if len(word) > 40:
        return 0
    return 2 if _HEAD.fullmatch(word) else int(word in _TELLING)


def strength(words: list[str], shapes: str) -> int:
    """The same for a stretch of words without commas or conjunctions."""
    if "K" in shapes or words[-1] >= "ァ":
        text = "".join(words)
        return 2 if _EAST_ASIAN.search(text[-60:]) or (shapes == "K" and len(text) > 11) else 0
    # Bank J and K. Service are people.
    if (len(shapes) > 1 and len(shapes.strip("I")) == 1) or (shapes == "WA" and len(words[1]) == 2):
        return 0
    if shapes.endswith("WI") and shapes[0] == "p":
        return 0
    found = max(map(word_strength, words))
    if found or len(shapes) == 1:
        return found
    if "I" in shapes:
        return int("o" in shapes and len(shapes) > 4)
    acronym = (words[-1][0] == "(" and shapes[-1] in "AC") or (words[1][0] == "(" and shapes[0] in "AC")
    return int(
        "o" in shapes
        or acronym
        or words[0] == "The"
        or ("l" in shapes[1:] and shapes[-1] != "A")
        or (shapes.count("p") > 2 and shapes.count("W") > 3)
    )
