"""The real server and worker."""

import json
import signal
import socket
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.annotation.data import LIST, numbered
from tests.stacks import free_port, is_listening, until

# One document whose message was never sent, and one whose worker died in mid-task.
LOSE_JOBS = """
from django.utils import timezone
from annotation.models import Batch, Document, User
from annotation.services import ingest, jobs, tokens
jobs.enqueue = lambda *arguments: None
for text in {texts!r}:
    document = ingest.add_text(Batch.objects.create(), "", text).document
Document.objects.filter(pk=document.pk).update(state="segmenting", attempts=1, lease_until=timezone.now())
print(tokens.issue_token(User.objects.create_user("script"), "test"))
"""


def processes_of(library):
    def belongs(path):
        try:
            return library.environment["BIBWEB_DATA_DIR"].encode() in path.read_bytes()
        except OSError:
            return False

    return [path for path in Path("/proc").glob("[0-9]*/environ") if belongs(path)]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_it_serves_safely_and_a_signal_stops_everything(embedded, number):
    embedded.serve()
    assert embedded.url.startswith("http://127.0.0.1:")
    assert embedded.get("/healthz").status == 200
    assert embedded.get("/").headers["Location"] == "/sign-in/?next=/"
    assert embedded.get("/static/style.css").status == 200
    assert embedded.get("/healthz", Host="elsewhere.example").status == 400
    assert b"URLconf" not in embedded.get("/nothing").read()
    embedded.server.send_signal(number)
    assert embedded.server.wait() == 0
    assert not is_listening(urlsplit(embedded.url).port)
    until(lambda: not processes_of(embedded))


def test_nothing_outlives_a_killed_server(embedded):
    assert embedded.serve().get("/healthz").status == 200
    embedded.server.kill()
    until(lambda: not processes_of(embedded))


def test_a_document_is_kept_while_redis_is_down(embedded):
    embedded.environment["REDIS_URL"] = f"redis://127.0.0.1:{free_port()}/0"
    assert "waits in the database" in embedded.run("import", "-", input=LIST[0]).stderr
    assert (
        embedded.python("from annotation.models import *; print(Document.objects.get().state)") == "waiting"
    )


def test_a_busy_port_is_named(embedded):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert "--port" in embedded.run("serve", "--port", busy.getsockname()[1], status=1).stderr


def test_the_sweeper_finishes_lost_jobs(library):
    library.run("migrate")
    key = library.python(LOSE_JOBS.format(texts=[numbered(LIST), numbered(LIST[:2])]))
    library.serve()

    def finished():
        rows = json.load(library.get("/api/v1/documents/", Authorization=f"Bearer {key}"))["results"]
        return all(row["status"] in {"done", "failed"} for row in rows) and rows

    assert [(row["status"], row["references"]) for row in until(finished)] == [("done", 2), ("done", 3)]
