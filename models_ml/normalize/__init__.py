"""Turns labelled spans into a CSL-JSON record. Start at `record.to_record`."""
