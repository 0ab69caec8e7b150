import multiprocessing
import os
import re

import pytest

from models_ml.documents import UnreadableError
from models_ml.pdf.isolation import isolated
from models_ml.pdf.limits import MAX_MEMORY


@pytest.mark.parametrize(
    ("call", "seconds", "kind"),
    [
        ((re.match, "(a+)+$", "a" * 60 + "b"), 0.2, "timeout"),
        ((os.abort,), 30, "crashed"),
        ((bytearray, MAX_MEMORY), 30, "out_of_memory"),
    ],
)
def test_a_call_fails_alone(call, seconds, kind):
    with pytest.raises(UnreadableError) as caught:
        isolated(*call, seconds=seconds)
    assert caught.value.kind == kind
    assert isolated(len, "next") == 4


def test_the_process_is_kept_for_the_next_call():
    assert isolated(os.getpid) == isolated(os.getpid) != os.getpid()


def test_printing_does_not_corrupt_the_answer():
    assert isolated(os.write, 1, b"noise") == 5


def test_a_daemonic_child_starts_a_process_of_its_own():
    isolated(os.getpid)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply(isolated, (os.getppid,)) == pool.apply(os.getpid)
