"""The Django app: documents, review, corrections and export."""
