import json
import subprocess
import sys

import pytest

ENGLISH = "Lund, P. (1999). The shape of harbours. Oxford: Oxford University Press."
JAPANESE = "森太郎『港の歴史』岩波書店、1999年。"


def parse(data, *options):
    return subprocess.run(
        [sys.executable, "-m", "bibweb", "parse", *options], input=data, capture_output=True
    )


def rows(data, *options):
    result = parse(data, "-", "--format", "jsonl", *options)
    assert (result.returncode, result.stderr) == (0, b"")
    return [json.loads(line) for line in result.stdout.decode().splitlines()]


def test_one_line_comes_out_for_each_line_that_goes_in():
    lines = [ENGLISH, "", f" {JAPANESE}\u2028 "]
    found = rows(("\ufeff" + "\r\n".join(lines)).encode())
    assert [row["text"] for row in found] == lines
    assert [row["flagged"] for row in found[:2]] == [False, True]
    assert [0, 7, "author"] in found[0]["spans"]
    assert found[2]["csl"]["title"] == "港の歴史"


def test_a_large_input_keeps_its_order_across_processes():
    lines = [ENGLISH.replace("harbours", f"{n} harbours") for n in range(4000)]
    assert [row["text"] for row in rows("\n".join(lines).encode(), "--jobs", "2")] == lines


def test_a_list_repeats_authors_and_the_threshold_decides_the_flag():
    found = rows(
        f"{ENGLISH}\n———. (2004). Harbours again. London: Routledge.".encode(), "--list", "--threshold", "1"
    )
    assert found[1]["csl"]["author"] == found[0]["csl"]["author"]
    assert all(row["flagged"] for row in found)


def test_the_default_format_is_for_people():
    assert "  title        The shape of harbours\n" in parse(ENGLISH.encode(), "-").stdout.decode()


@pytest.mark.parametrize("encoding", ["cp932", "utf-16"])
def test_another_encoding_is_named_as_the_cause_and_can_be_given(encoding):
    refused = parse(JAPANESE.encode(encoding), "-")
    assert (refused.returncode, refused.stdout) == (1, b"")
    assert b"--encoding" in refused.stderr
    assert rows(JAPANESE.encode(encoding), "--encoding", encoding)[0]["text"] == JAPANESE


def test_a_missing_file_is_named(tmp_path):
    result = parse(b"", str(tmp_path / "absent.txt"))
    assert result.returncode == 1
    assert b"absent.txt" in result.stderr and b"Traceback" not in result.stderr
