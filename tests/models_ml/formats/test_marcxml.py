import io
from pathlib import Path

import pymarc
import pytest
from lxml import etree

SCHEMA = Path(__file__).parents[4] / "shared/schemas/marcxml/MARC21slim.xsd"


@pytest.fixture
def records(export):
    def read(items, **options):
        data, errors = export("marcxml", items, **options)
        assert not errors
        return pymarc.parse_xml_to_array(io.BytesIO(data), strict=True)

    return read


def lines(record):
    return [str(field).replace("\\", "#") for field in record.fields]


def test_an_article(records, article):
    (record,) = records([article], organisation="XxEv")
    assert str(record.leader)[5:10] == "nab a"
    assert record["008"].data[6:15] == "s2001    "
    assert [line for line in lines(record) if line[1:4] not in ("008", "883")] == [
        "=001  r1",
        "=003  XxEv",
        "=024  7#$a10.5555/a_b<1>$2doi",
        "=035  ##$a(XxEv)r1",
        "=040  ##$aXxEv$beng$cXxEv",
        "=100  1#$avan Oever, A. K.,$cJr.,$eauthor.$4aut",
        "=245  14$aThe tides of Mars :$b5% & rising.",
        "=264  #1$c2001.",
        "=336  ##$atext$btxt$2rdacontent",
        "=710  2#$aFish and Game Council,$eauthor.$4aut",
        "=773  0#$tSea Letters$gvol. 12, no. 3 (2001-05), p. 101-110$q12:3<101",
        "=856  40$uhttps://doi.org/10.5555/a_b%3C1%3E",
    ]


@pytest.mark.parametrize(
    ("item", "kind", "line"),
    [
        ({"type": "book", "publisher": "Tarn", "publisher-place": "York"}, "am", "=264  #1$aYork :$bTarn."),
        ({"type": "book", "ISBN": "0-306-40615-2"}, "am", "=020  ##$a0306406152"),
        ({"type": "book", "ISBN": "0-306-40615-3"}, "am", "=020  ##$z0306406153"),
        ({"type": "book", "collection-title": "Seas", "volume": 4}, "am", "=490  0#$aSeas ;$v4"),
        ({"type": "book", "title": "潮の話", "language": "ja"}, "am", "=041  ##$ajpn"),
        ({"type": "book", "title": "Die Gezeiten"}, "am", "=245  04$aDie Gezeiten."),
        ({"type": "book", "title": "Die casting of zinc"}, "am", "=245  00$aDie casting of zinc."),
        ({"type": "book"}, "am", "=245  00$a[Title not given]."),
        ({"type": "chapter", "container-title": "Seas", "page": "3-9"}, "aa", "=773  0#$tSeas$gp. 3-9"),
        ({"type": "thesis", "genre": "PhD", "publisher": "Eastvale"}, "am", "=502  ##$bPhD$cEastvale"),
        ({"type": "report", "number": "TR-9"}, "am", "=088  ##$aTR-9"),
        ({"type": "dataset"}, "mm", "=336  ##$acomputer dataset$bcod$2rdacontent"),
    ],
)
def test_kinds(records, item, kind, line):
    (record,) = records([{"id": "r", **item}])
    assert str(record.leader)[6:8] == kind
    assert line in lines(record)


def test_every_record_survives_iso_2709(records, awkward_items):
    found = records(awkward_items)
    assert [record["001"].data for record in found] == [item["id"] for item in awkward_items]
    for record in found:
        assert len(record["008"].data) == 40
        assert lines(pymarc.Record(record.as_marc())) == lines(record)


@pytest.mark.skipif(not SCHEMA.exists(), reason="needs the MARCXML schema in ../shared/schemas")
def test_the_schema_is_satisfied(export, awkward_items):
    schema = etree.XMLSchema(etree.parse(SCHEMA))
    for items in ([], awkward_items):
        assert schema.validate(etree.fromstring(export("marcxml", items)[0])), schema.error_log


def test_a_field_too_long_for_marc_is_refused(export, article):
    _, errors = export("marcxml", [article | {"title": "潮" * 4000}])
    assert errors == [("r1", "field 245 would be 12,006 bytes long, and MARC allows 9,999")]


def test_a_long_note_is_parted_and_names_that_do_not_fit_are_counted(records, article):
    authors = [{"family": f"Harlowe{number}", "given": "J."} for number in range(3000)]
    (record,) = records([article | {"author": authors, "note": "潮" * 4000}])
    assert len(record.as_marc()) <= 99_999
    *note, count = (field["a"] for field in record.get_fields("500"))
    assert "".join(note) == "潮" * 4000 + "."
    assert count == f"{2999 - len(record.get_fields('700'))} more names did not fit in this record."
