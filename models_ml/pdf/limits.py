"""How much a document may ask of us."""

MAX_BYTES = 500 << 20
MAX_PAGES = 3000
MAX_TEXT_CHARACTERS = 5_000_000
MAX_MEMORY = 3 << 30

# The time limit is the sum of these, so that a long or scanned document has room.
SECONDS_PER_FILE = 60.0
SECONDS_PER_PAGE = 0.2
SECONDS_PER_OCR_PAGE = 120.0
