"""Builds MARC 21 bibliographic records, whatever they are then written as. Start at `record.marc_record`."""
