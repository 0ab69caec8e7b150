"""Splits a printed list of names into people and organisations. Start at `lists.read_names`."""
