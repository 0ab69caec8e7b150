"""The kinds of doubt, each with the rough chance that the record is right all the same."""

FACTORS = {
    "name_list": 0.4,
    # The splitter's own probability takes the place of this figure.
    "name_split": 0.5,
    "repeated_author": 0.2,
    "repeated_work": 0.2,
    "year": 0.2,
    "date": 0.5,
    "two_years": 0.6,
    "two_titles": 0.4,
    "two_works": 0.5,
    "pages": 0.3,
    "doi": 0.3,
    "url": 0.5,
    "isbn": 0.2,
    "issn": 0.2,
    "no_journal": 0.4,
    "no_work": 0.3,
}
