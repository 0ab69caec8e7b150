# ruff: noqa: E501
import pytest


def written(names):
    """People as family/given/particle/suffix, organisations in angle brackets."""
    return " | ".join(
        f"<{name['literal']}>" if "literal" in name else "/".join(name.values()) for name in names
    )


LATIN = {
    "Harlowe JT, Quist M, et al": "Harlowe/JT | Quist/M",
    "Harlowe, J. T., Quist, M., & Oyelaran, B": "Harlowe/J. T. | Quist/M. | Oyelaran/B.",
    "J.T. Harlowe, M.-L. Quist and Th. Brandl": "Harlowe/J.T. | Quist/M.-L. | Brandl/Th.",
    "Harlowe, Jane T., Mats Quist, and Bola K. Oyelaran": "Harlowe/Jane T. | Quist/Mats | Oyelaran/Bola K.",
    "Harlowe, Jane, Quist, Mats, and Oyelaran, Bola": "Harlowe/Jane | Quist/Mats | Oyelaran/Bola",
    "Jane Harlowe, Mats Quist": "Harlowe/Jane | Quist/Mats",
    "Harlowe, Jane and Quist, Mats and Lo Presti, Ugo A": "Harlowe/Jane | Quist/Mats | Lo Presti/Ugo A.",
    "Brandl, Uwe/Kessel, Hans-Jörg u.a": "Brandl/Uwe | Kessel/Hans-Jörg",
    "MOURA, A. C.; TAVARES NETO, Rui": "MOURA/A. C. | TAVARES NETO/Rui",
    "LE GALLOU Anne-Marie et ROY Luc": "LE GALLOU/Anne-Marie | ROY/Luc",
    "DE LA TOUR Anne-Marie, MERCADIER Luc": "DE LA TOUR/Anne-Marie | MERCADIER/Luc",
    "de la TOURNELLE Anne, ROY Luc": "de la TOURNELLE/Anne | ROY/Luc",
    "VAN DEN OEVER Anke, MERCADIER Luc": "VAN DEN OEVER/Anke | MERCADIER/Luc",
    "Anne MERCADIER et Luc ROUX": "MERCADIER/Anne | ROUX/Luc",
    "MERCADIER (A.-M.), ROUX (Luc)": "MERCADIER/A.-M. | ROUX/Luc",
    "MERCADIER, Anne. ROUX, Luc": "MERCADIER/Anne | ROUX/Luc",
    "LI XY, WU Z, Gao YM": "LI/XY | WU/Z | Gao/YM",
    "LI, X., HE, U. A": "LI/X. | HE/U. A.",
    "KL MacAllen, T DuPree, JRR O'Dowd": "MacAllen/KL | DuPree/T | O'Dowd/JRR",
    "Harlowe J T and Quist M": "Harlowe/J T | Quist/M",
    "HarloweJT,QuistM": "Harlowe/JT | Quist/M",
    "US Fish and Game Council": "<US Fish and Game Council>",
    "Harlowe JT Quist M": "Harlowe/JT | Quist/M",
    "Harlowe, J. Quist, M. Brandl, U": "Harlowe/J. | Quist/M. | Brandl/U.",
    "J.Harlowe – M.Quist": "Harlowe/J. | Quist/M.",
    "Harlowe, Quist and Brandl": "Harlowe | Quist | Brandl",
    "Harlowe, J., Quist, M., . . . Brandl, U": "Harlowe/J. | Quist/M. | Brandl/U.",
    "Ruiz Peralta, Inés y Gil, Luis": "Ruiz Peralta/Inés | Gil/Luis",
    "Ruiz Peralta, Ana Inés and Gil, Luis": "Ruiz Peralta/Ana Inés | Gil/Luis",
    "Soler y Brunet, Pau": "Soler y Brunet/Pau",
    "Pau Soler y Brunet": "Soler y Brunet/Pau",
    "A. Ruiz Peralta e L. Gil": "Ruiz Peralta/A. | Gil/L.",
    "Anke van den Oever, Luca Di Stasio, and Rui dos Anjos": "van den Oever/Anke | Di Stasio/Luca | dos Anjos/Rui",
    "van den Oever A, De la Rua JM": "van den Oever/A | De la Rua/JM",
    "Van Oever, Anke Marie": "Van Oever/Anke Marie",
    "Ben Harlowe, Mats Quist": "Harlowe/Ben | Quist/Mats",
    "Ahrens, Karl Otto von": "Ahrens/Karl Otto/von",
    "Moura LF de A, Tavares R": "Moura/LF de A | Tavares/R",
    "Harlowe JT Jr, Quist M 3rd, Brandl UK IV, Orlov IV": "Harlowe/JT/Jr | Quist/M/3rd | Brandl/UK/IV | Orlov/IV",
    "Harlowe, J. T., Jr., & Quist, M., III": "Harlowe/J. T./Jr. | Quist/M./III",
    "Harlowe, Jr., John T": "Harlowe/John T./Jr.",
    "John T. Harlowe, Jr. and Mats Quist II": "Harlowe/John T./Jr. | Quist/Mats/II",
    "M¨oller, K., Grifﬁn,\u00a0P": "Möller/K. | Griffin/P.",
    "Иванов И. П., Орлова А": "Иванов/И. П. | Орлова/А.",
    "Eastvale Office of Parks and Gardens": "<Eastvale Office of Parks and Gardens>",
    "Ministry of Ports, Canals and Ferries": "<Ministry of Ports, Canals and Ferries>",
    "Fish and Game Council": "<Fish and Game Council>",
    "Harbour Institute and Eastvale University": "<Harbour Institute> | <Eastvale University>",
    "Landesamt für Wege und Brücken": "<Landesamt für Wege und Brücken>",
    "Kitewright, Inc": "<Kitewright, Inc>",
    "Coastal Wildlife Rescue": "<Coastal Wildlife Rescue>",
    "A. Lindt et al. (KESTREL Collaboration)": "Lindt/A. | <KESTREL Collaboration>",
    "A. Lindt [KESTREL Collaboration]": "Lindt/A. | <KESTREL Collaboration>",
    "AUBY Georges": "AUBY/Georges",
    "Jane Harlowe": "Harlowe/Jane",
    "ECMWF": "<ECMWF>",
    "INPM – Instituto Nacional de Portos e Marés": "<INPM – Instituto Nacional de Portos e Marés>",
    "The KESTREL Collaboration, A. Lindt et al": "<The KESTREL Collaboration> | Lindt/A.",
    "Lindt A, Quist M; Eastvale Sleep Study Group": "Lindt/A | Quist/M | <Eastvale Sleep Study Group>",
    "Jane Harlowe, Mats Quist, and the Moth Consortium": "Harlowe/Jane | Quist/Mats | <the Moth Consortium>",
    "Bank, J., Press, W. H": "Bank/J. | Press/W. H.",
    "Harlowe, J. (Eds.)": "Harlowe/J.",
    "edited by Jane Harlowe,": "Harlowe/Jane",
    "See also J. Harlowe": "Harlowe/J.",
}
EAST_ASIAN = {
    "森川 直子，林 誠": "森川/直子 | 林/誠",
    "森川直子・佐々木望・林健太郎ほか": "森川/直子 | 佐々木/望 | 林/健太郎",
    "長谷川みどり，石田誠，他": "長谷川/みどり | 石田/誠",
    "森川直子他編": "森川/直子",
    "森川 直子 石田 誠": "森川/直子 | 石田/誠",
    "森川直子　石田健一": "森川/直子 | 石田/健一",
    "森川, 石田, 佐々木": "森川 | 石田 | 佐々木",
    "アンナ・K・ベルク、トマス・ロウ": "ベルク/アンナ・K | ロウ/トマス",
    "森川直子・トマス・ロウ": "森川/直子 | ロウ/トマス",
    "ベルク，A. K.・T. ロウ": "ベルク/A. K. | ロウ/T.",
    "森川直子, Thomas Rowe": "森川/直子 | Rowe/Thomas",
    "トマス・ハーロウ": "ハーロウ/トマス",
    "森川直子（東海大/理研），石田誠（編）": "森川/直子 | 石田/誠",
    "環境省": "<環境省>",
    "日本灯台学会編": "<日本灯台学会>",
    "シーサイド・リサーチ・センター": "<シーサイド・リサーチ・センター>",
    "陈晓岚, 欧阳澄, 李牧, 等": "陈/晓岚 | 欧阳/澄 | 李/牧",
    "김하늘, 남궁민수 외": "김/하늘 | 남궁/민수",
}


@pytest.mark.parametrize(("printed", "expected"), (LATIN | EAST_ASIAN).items())
def test_names(record, printed, expected):
    csl, doubts = record(f"{{author:{printed}}}. {{title:Tides}}.")
    assert written(csl["author"]) == expected
    assert doubts == ()


@pytest.mark.parametrize(
    "printed",
    [
        "J. Harlowe, M. Quist, K",
        "Harlowe JT, Quist, Brandl U",
        "Jane Harlowe Mats Quist",
        "J. Har1owe",
    ],
)
def test_a_list_that_will_not_split_is_doubted(record, printed):
    assert [doubt.kind for doubt in record(f"{{author:{printed}}}. {{title:Tides}}").doubts] == ["name_list"]


def test_an_unsure_split_is_doubted(record):
    (doubt,) = record("{author:ひのもとあさ}『{title:潮}』").doubts
    assert (doubt.kind, doubt.start, doubt.end) == ("name_split", 0, 6)
    assert doubt.factor < 0.9


def test_two_family_names_before_two_given_names(record):
    csl = record("{author:Gómez Fernández, Ana Maria}. {title:Tides}").csl
    assert written(csl["author"]) == "Gómez Fernández/Ana Maria"


def test_roles(record):
    csl = record("{author:A. Roe}, {editor:B. Lindt}, {translator:C. Gil}, {author_other:D. Roux}").csl
    assert [csl[role][0]["family"] for role in ("author", "editor", "translator", "contributor")] == [
        "Roe",
        "Lindt",
        "Gil",
        "Roux",
    ]


def test_three_hundred_authors(record):
    assert len(record("{author:" + ", ".join(["Harlowe, J. T."] * 300) + "}").csl["author"]) == 300


PREVIOUS = {
    "author": [{"family": "Roe", "given": "A."}],
    "title": "Tides",
    "container-title": "Sea",
    "page": "3",
}


@pytest.mark.parametrize(
    "mark", ["———.", "______.", "--,", "—", "Ders.:", "dies.,", "Idem,", "同", "同上", "[4] ———,"]
)
@pytest.mark.parametrize("labelled", [False, True])
def test_repeated_author(record, mark, labelled):
    marked = f"{{author:{mark}}} {{title:Currents}}" if labelled else f"{mark} {{title:Currents}}"
    csl, doubts = record(marked, PREVIOUS)
    assert (csl["author"], csl["title"], doubts) == (PREVIOUS["author"], "Currents", ())
    csl, doubts = record(marked)
    assert "author" not in csl
    assert [doubt.kind for doubt in doubts] == ["repeated_author"]


@pytest.mark.parametrize(
    ("marked", "role", "expected"),
    [
        ("{author:———, and B. Lindt}. {title:Currents}", "author", "Roe/A. | Lindt/B."),
        ("———, and {author:B. Lindt}. {title:Currents}", "author", "Roe/A. | Lindt/B."),
        ("———, ed. {title:Currents}", "editor", "Roe/A."),
        ("{author:Gil, C}.: {title:Currents}. In: {editor:ders}. (Hg.)", "editor", "Gil/C."),
        ("- {author:B. Lindt}. {title:Currents}", "author", "Lindt/B."),
        ("{title:Dies irae}", "author", ""),
        ("{title:同時代の潮}", "author", ""),
    ],
)
def test_marks_among_names(record, marked, role, expected):
    assert written(record(marked, PREVIOUS).csl.get(role, [])) == expected


def test_ibid_cites_the_previous_work_or_journal(record):
    csl = record("Ibid., p. {page:9}.", PREVIOUS).csl
    assert (csl["title"], csl["author"], csl["page"]) == ("Tides", PREVIOUS["author"], "9")
    csl = record("{author:B. Lindt}, {journal:ibid}. {volume:4}, {page:9}", PREVIOUS).csl
    assert (csl["container-title"], csl.get("title")) == ("Sea", None)


@pytest.mark.parametrize(("text", "doubts"), [("EPHA WGTT", ["name_split"]), ("MOREL JCF", [])])
def test_two_acronyms_do_not_pass_for_a_person(record, text, doubts):
    assert [doubt.kind for doubt in record(f"{{author:{text}}}. {{title:Tides}}").doubts] == doubts
