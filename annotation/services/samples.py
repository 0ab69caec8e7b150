"""Two short papers to try bibweb on. docs/typeset_samples.py makes them."""

from pathlib import Path

from annotation.models import Batch, Document, User
from annotation.services.documents import remove
from annotation.services.ingest import add_document

FOLDER = Path(__file__).parent.parent / "samples"


def add_samples(user: User) -> None:
    batch = Batch.objects.create(user=user)
    for path in sorted(FOLDER.glob("*.pdf"), reverse=True):
        with path.open("rb") as content:
            add_document(batch, path.name, content, Document.Kind.PDF, is_sample=True)


def remove_samples() -> None:
    remove(Document.objects.filter(is_sample=True))
