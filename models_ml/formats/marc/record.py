"""Assembles a record that also fits ISO 2709, since catalogues store MARCXML that way."""

from pymarc import Field, Leader, Record

from models_ml.formats.marc.control import control_fields, leader
from models_ml.formats.marc.description import imprint_fields, link_fields, note_fields, number_fields
from models_ml.formats.marc.fields import field, size
from models_ml.formats.marc.headings import name_fields, title_field
from models_ml.formats.marc.host import host_fields
from models_ml.formats.values import text
from models_ml.records import Csl

DEFAULT_ORGANISATION = "bibweb"
_LONGEST_FIELD = 9_999
# Of 99,999 bytes, this leaves room for the leader and for a note on names left out.
_LONGEST_RECORD = 99_800
_DIRECTORY_ENTRY = 12
_BUILDERS = (number_fields, title_field, imprint_fields, note_fields, host_fields, link_fields)


def marc_record(item: Csl, organisation: str | None = None) -> Record:
    """Raises a ValueError that names the cause if MARC cannot hold the item."""
    fields = list(control_fields(item, text({"code": organisation}, "code") or DEFAULT_ORGANISATION))
    for build in _BUILDERS:
        fields += build(item)
    room = _LONGEST_RECORD - sum(map(_room_taken, fields))
    if room < 0:
        raise ValueError("the record is longer than MARC's 99,999 bytes")
    headings = name_fields(item)
    for count, heading in enumerate(headings):
        room -= _room_taken(heading)
        if room < 0:
            fields += field(
                "500", "  ", ("a", f"{len(headings) - count} more names did not fit in this record.")
            )
            break
        fields.append(heading)
    record = Record(fields=sorted(fields, key=lambda data: data.tag), force_utf8=True)
    record.leader = Leader(leader(item))
    return record


def _room_taken(data: Field) -> int:
    length = size(data)
    if length > _LONGEST_FIELD:
        raise ValueError(
            f"field {data.tag} would be {length:,} bytes long, and MARC allows {_LONGEST_FIELD:,}"
        )
    return length + _DIRECTORY_ENTRY
