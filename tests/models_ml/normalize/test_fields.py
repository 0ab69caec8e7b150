"""Marked-up reference -> the part of the record that it decides. None means that the key is absent."""

# ruff: noqa: E501
import pytest


def on(*dates, **more):
    return {"date-parts": list(dates), **more}


DATES = {
    "{year:2004b}": {"issued": on([2004]), "year-suffix": "b"},
    "{year:(１９９８)}": {"issued": on([1998])},
    "{year:平成15}年{month:三}月{day:二十一}日": {"issued": on([2003, 3, 21])},
    "昭和{year:五十五}年": {"issued": on([1980])},
    "{year:令和元年}": {"issued": on([2019])},
    "{year:二〇〇八}": {"issued": on([2008])},
    "{day:3} {month:févr}. {year:2011}": {"issued": on([2011, 2, 3])},
    "{month:März} {year:2011}": {"issued": on([2011, 3])},
    "{month:out./dez}. {year:2011}": {"issued": on([2011, 10], [2011, 12])},
    "{month:Mar} {day:5–8}, {year:2011}": {"issued": on([2011, 3, 5], [2011, 3, 8])},
    "{month:Fall} {year:2011}": {"issued": on([2011], season=3)},
    "{year:1988–91}": {"issued": on([1988], [1991])},
    "{year:1902/1975}": {"issued": on([1975]), "original-date": on([1902])},
    "[{year:1902}] {year:1975}": {"issued": on([1975]), "original-date": on([1902])},
    "{year:19}/{year:06}/{year:2009}": {"issued": on([2009, 6, 19])},
    "{year:2009}; Epub {year:2008} {month:Dec}": {"issued": on([2009]), "note": "Epub 2008 Dec"},
    "{year:in press}": {"issued": None, "status": "in press"},
    "{other:n.d}.": {"issued": None, "note": None},
    "{year:2010}. {other:Accessed June 9, 2021}": {
        "issued": on([2010]),
        "accessed": on([2021, 6, 9]),
        "note": None,
    },
    "Retrieved {month:June} {day:9}, {year:2021}": {"issued": None, "accessed": on([2021, 6, 9])},
    "{other:Acesso em: 02/07/2021}": {"accessed": on([2021, 7, 2])},
    "{other:accessed 02/07/2021}": {"accessed": on([2021]), "note": "accessed 02/07/2021"},
    "{other:Internet] [cited 2020 Feb 9}": {"medium": "Internet", "accessed": on([2020, 2, 9])},
    "{other:2019年4月2日閲覧}": {"accessed": on([2019, 4, 2])},
}
NUMBERS = {
    "{page:2287–301}": {"page": "2287-2301"},
    "{page:pp. 41 -- 9}": {"page": "41-49"},
    "{page:S104‑9}": {"page": "S104-S109"},
    "{page:61S–68S}": {"page": "61S-68S"},
    "{page:e00412-19}": {"page": "e00412-19"},
    "{page:xi–xiv, 3–5}": {"page": "xi-xiv, 3-5"},
    "{page:一二～三四}頁": {"page": "12-34"},
    "{page:12}–{page:34}": {"page": "12-34"},
    "{journal:Sea}, No.{number:5}, {page:8}p.": {"page": None, "number-of-pages": "8"},
    "{journal:Sea} {volume:5}, {page:123S}.": {"page": "123S", "number-of-pages": None},
    "{publisher:Skerry}, {page:312} p.": {"page": None, "number-of-pages": "312"},
    "{journal:Sea} {volume:Vol. 8}({number:3–4})": {"volume": "8", "issue": "3-4"},
    "{journal:Sea}. {year:2014};{year:2014}:{page:9068}": {"volume": "2014", "issued": on([2014])},
    "{year:2014}. {journal:Sea} ({year:2014}), {page:5}": {"volume": None},
    "{journal:Sea} {volume:8}(Suppl. {number:2})": {"issue": "Suppl. 2"},
    "{journal:Sea} {volume:8} {other:Suppl A}": {"issue": "Suppl A", "note": None},
    "{title:Tides} ({number:5}. ed.)": {"edition": "5", "number": None},
    "{journal:Sea} {volume:8(2)}": {"volume": "8", "issue": "2"},
    "{journal:Sea} {volume:8}({number:4} {number:Suppl 2})": {"issue": "4 Suppl 2"},
    "{journal:海}第{volume:十二}巻第{number:三}号": {"volume": "12", "issue": "3"},
    "{other:Technical Report} {number:TR-9}": {"genre": "Technical Report", "number": "TR-9", "issue": None},
    "{other:Discussion Paper No. 07-3}": {"genre": "Discussion Paper", "number": "07-3", "type": "report"},
    "{journal:Skerry Working Paper} No. {number:7-21}": {"number": "7-21", "issue": None, "type": "report"},
    "{series:Sea Studies} {number:4}": {"collection-title": "Sea Studies", "collection-number": "4"},
}
IDENTIFIERS = {
    "{doi:https://doi.org/10.5555/ab. 12-3}.": {"DOI": "10.5555/ab.12-3", "URL": None},
    "{url:http://dx.doi.org/10.5555/a%3Cb%3E}": {"DOI": "10.5555/a<b>", "URL": None},
    "{doi:DOI: 10.5555/x(99)1<2::A>3.0.CO;2-Z)}": {"DOI": "10.5555/x(99)1<2::A>3.0.CO;2-Z"},
    "{doi:10.5555/ab}. {doi:2020.1}": {"DOI": "10.5555/ab.2020.1"},
    "{url:https://example.org/doi/10.5555/ab/full}": {
        "DOI": "10.5555/ab",
        "URL": "https://example.org/doi/10.5555/ab/full",
    },
    "{doi:https://example.org/a}": {"DOI": None, "URL": "https://example.org/a"},
    "{url:<https://example.org/a_(b)/ c- d?e=1&f=2>.}": {"URL": "https://example.org/a_(b)/c-d?e=1&f=2"},
    "{url:http://example.org/˜kit}/": {"URL": "http://example.org/~kit/"},
    "{identifier:ISBN 0-306-40615-2}": {"ISBN": "0-306-40615-2", "type": "book"},
    "{identifier:9780306406157}": {"ISBN": "9780306406157"},
    "ISSN {identifier:0378–5955}": {"ISSN": "0378-5955"},
    "{identifier:PubMed PMID: 123456; PMCID: PMC7654}": {"PMID": "123456", "PMCID": "PMC7654", "note": None},
    "{identifier:gr-qc/0213999}": {"number": "gr-qc/0213999", "archive": "arXiv", "type": "article"},
    "{identifier:arXiv: 2103. 99999v2 [cs.CL]}": {"number": "2103.99999v2", "note": None},
    "{identifier:ArXiv, abs/2103.99999}": {"archive_location": "2103.99999", "type": "article"},
    "{journal:CoRR} {volume:abs/2103.99999}": {
        "number": "2103.99999",
        "volume": "abs/2103.99999",
        "type": "article",
    },
    "{journal:Sea} {identifier:arXiv:2103.99999}": {"archive_location": "2103.99999", "number": None},
    "{identifier:MR123456}": {"note": "MR123456", "number": None},
}
WORDS = {
    "{title:“Why ﬂoat?”}": {"title": "Why float?"},
    "{title:‘Sink’ or ‘swim’}": {"title": "‘Sink’ or ‘swim’"},
    "{title:Tides\u2009and\u200b  wa\xad ves (again)}": {"title": "Tides and waves (again)"},
    "{title:Long- term per- formance of IL- 6}": {"title": "Long-term performance of IL-6"},
    "{title:Pre- and post-tidal flats}": {"title": "Pre- and post-tidal flats"},
    "{title:Tides}: {title:a history}": {"title": "Tides: a history"},
    "{title:Tides [Data set]}. {journal:Shelf}": {"title": "Tides", "type": "dataset", "publisher": "Shelf"},
    "{title:Tides} [{other:Video}]": {"type": "motion_picture", "genre": "Video"},
    "{title:Tides}. {other:MSc thesis}, {institution:Skerry College}": {
        "type": "thesis",
        "publisher": "Skerry College",
    },
    "{title:Tides}. {booktitle:In: Seas}. {publisher:Skerry}": {"type": "chapter", "container-title": "Seas"},
    "{editor:A. Roe}, {booktitle:Seas}. {publisher:Skerry}": {"type": "book", "title": "Seas"},
    "{title:Tides}. {url:www.example.org}": {"type": "webpage"},
    "{title:Tides}, {journal:J. Mar. Res}., {volume:3}": {"container-title": "J. Mar. Res."},
    "{conference:Proc. of the} {year:2014} {conference:Tide Workshop}, {location:Oslo}. {location:Bern}: {publisher:Aare}": {
        "container-title": "Proc. of the 2014 Tide Workshop",
        "event-place": "Oslo",
        "publisher-place": "Bern",
        "type": "paper-conference",
    },
    "{journal:Sea} {volume:3}, {page:41} ({year:1990}); Erratum {volume:4}({number:2}), {page:9} ({year:1991}).": {
        "volume": "3",
        "issue": None,
        "page": "41",
        "issued": on([1990]),
        "note": "Erratum 4(2), 9 (1991)",
    },
    "{title:Tides}. {other:with plates}. {other:in Welsh}": {"note": "with plates; in Welsh"},
    "{title:Tides}. {other:These maps show photosynthesis}": {"genre": None},
    "{title:Open access}. {other:PhD thesis}": {"type": "thesis"},
    "{author:A. Roe et al}.": {"custom": {"et-al": ["author"]}},
    "{title:潮の話}": {"language": "ja"},
    "『{title:潮汐論}』": {"language": "ja"},
    "《{title:潮汐論}》": {"language": "zh"},
    "{title:조석 연구}": {"language": "ko"},
    "{title:α and β tides}": {"language": None},
}


@pytest.mark.parametrize(("marked", "expected"), (DATES | NUMBERS | IDENTIFIERS | WORDS).items())
def test_fields(record, marked, expected):
    csl, doubts = record(marked)
    assert {key: csl.get(key) for key in expected} == expected
    assert {doubt.kind for doubt in doubts} <= {"no_work"}


DOUBTS = {
    "{year:2917}": "year",
    "{year:1203}": "year",
    "{year:19x4}": "year",
    "{year:2001}, {month:Feb} {day:31}": "date",
    "{year:2001}. {publisher:Skerry}, {year:2007}": "two_years",
    "by {title:Currents}": "two_titles",
    "{journal:Sea} {volume:3}, {page:4} ({year:1990}); {journal:Sky} {volume:5}, {page:6} ({year:1990})": "two_works",
    "{volume:3}: {page:4-9}": "no_journal",
    "{page:412-398}": "pages",
    "{doi:10.55}": "doi",
    "{url:http://}": "url",
    "{identifier:ISBN 978-0-306-40615-8}": "isbn",
    "{identifier:ISSN 0378-5956}": "issn",
    "{journal:ibid}. {volume:4}": "repeated_work",
}


@pytest.mark.parametrize(("marked", "kind"), DOUBTS.items())
def test_doubts(record, marked, kind):
    assert [doubt.kind for doubt in record("{title:Tides}. " + marked).doubts] == [kind]


def test_a_reference_that_names_no_work_is_doubted(record):
    assert [doubt.kind for doubt in record("{author:A. Roe}, {year:2001}").doubts] == ["no_work"]
