"""MARC 21 records as one MARCXML collection."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import tostring

from models_ml.formats.format import OnError, rendered
from models_ml.records import Csl


def write(items: Iterable[Csl], on_error: OnError, *, organisation: str | None = None) -> Iterator[str]:
    # pymarc is slow to import, and `bibweb parse` lists the formats on every start.
    from pymarc import record_to_xml_node

    from models_ml.formats.marc.record import marc_record

    def render(item: Csl) -> str:
        # The collection's default namespace covers the record.
        return tostring(record_to_xml_node(marc_record(item, organisation)), encoding="unicode") + "\n"

    yield '<?xml version="1.0" encoding="UTF-8"?>\n<collection xmlns="http://www.loc.gov/MARC21/slim">\n'
    yield from rendered(items, render, on_error)
    yield "</collection>\n"
