"""What bibweb refuses to take in. docs/using.md states these; the page limit is the PDF reader's own."""

FILE_BYTES = 500_000_000
TEXT_BYTES = 10_000_000
ZIP_UNPACKED_BYTES = 5_000_000_000
ZIP_MEMBERS = 5_000
