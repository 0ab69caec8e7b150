import json
from itertools import islice, repeat

import pytest

from models_ml.formats import FORMATS


@pytest.mark.parametrize("name", FORMATS)
def test_writers_stream(name, article):
    assert "Sea Letters" in "".join(islice(FORMATS[name].write(repeat(article), print), 3))


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("bad", [{"id": "bad"}, {"id": "bad", "type": "book", "title": {1, 2}}])
def test_a_bad_item_is_reported_and_the_rest_go_out(export, name, article, bad):
    data, errors = export(name, [bad, article])
    assert [identifier for identifier, _ in errors] == ["bad"]
    assert data == export(name, [article])[0]


def test_csl_json_reads_back(export, article, awkward_items):
    assert json.loads(export("csl-json", [])[0]) == []
    assert json.loads(export("csl-json", [article, article])[0]) == [article, article]
    data, errors = export("csl-json", awkward_items)
    assert not errors
    assert json.loads(data) == json.loads(
        json.dumps(awkward_items, ensure_ascii=False).replace("\ud83d", "?")
    )
