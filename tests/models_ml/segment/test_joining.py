import pytest

from models_ml.segment.hyphens import Hyphens
from models_ml.segment.joining import join_lines


def join(text, document="", links=()):
    return join_lines(text.split("|"), Hyphens([document]), links)


@pytest.mark.parametrize(
    ("lines", "joined"),
    [
        ("infor-|mation retrieval", "information retrieval"),
        ("infor\xad|mation", "information"),
        ("long-|term effects", "long-term effects"),
        ("a glacier-|based model", "a glacier-based model"),
        ("Garcia-|Lopez, M.", "Garcia-Lopez, M."),
        ("INTER-|NATIONAL", "INTERNATIONAL"),
        ("Mc-|Donald, R.", "McDonald, R."),
        ("X-|ray and COVID-|19", "X-ray and COVID-19"),
        ("Kinder-|und Jugendhilfe", "Kinder- und Jugendhilfe"),
        ("Zur Theorie der Wissens-|gesellschaft", "Zur Theorie der Wissensgesellschaft"),
        ("pp. 12-|19, 30–|41", "pp. 12-19, 30–41"),
        ("Berlin -|New York", "Berlin - New York"),
        ("eﬃcient ﬁlters", "efficient filters"),
        ("情報検索の|評価", "情報検索の評価"),
        ("日本語と|Web|の研究", "日本語とWebの研究"),
        ("https://example.|org/a-|b/|index.html", "https://example.org/a-b/index.html"),
        ("https:|//example.org", "https://example.org"),
        ("doi:10.1016/j.|cell.2009.|01.042", "doi:10.1016/j.cell.2009.01.042"),
        ("doi: 10.|1371/journal.pone.00|12345.", "doi: 10.1371/journal.pone.0012345."),
        ("https://doi.org/10.1109/|TPAMI.2016.1", "https://doi.org/10.1109/TPAMI.2016.1"),
        ("https://example.org/|(accessed 3 May 2019)", "https://example.org/ (accessed 3 May 2019)"),
        ("https://example.org/a.|Accessed 3 May", "https://example.org/a. Accessed 3 May"),
        ("https://example.org/a|12 May 2019", "https://example.org/a 12 May 2019"),
        (
            "url: https : / / www .|example . org / a - b. Code: x",
            "url: https://www.example.org/a-b. Code: x",
        ),
        ("doi: 10 . 5281 / zenodo . 36. Online", "doi: 10.5281/zenodo.36. Online"),
        ("https://example.org/a . Accessed 3 May", "https://example.org/a . Accessed 3 May"),
        ("手法1 とWeb 検索, ACM 日本支部", "手法1とWeb検索, ACM 日本支部"),
        ("林 修, Japan 株 式 会 社", "林 修, Japan 株式会社"),
        ("doi:10.1000/182|PMID: 123", "doi:10.1000/182 PMID: 123"),
    ],
)
def test_joining(lines, joined):
    assert join(lines) == joined


def test_the_documents_own_spelling_settles_a_hyphen():
    assert join("co-|operation", "on co-operation") == "co-operation"
    assert join("co-|operation", "on cooperation") == "cooperation"


def test_a_link_settles_a_hyphen_in_an_address():
    assert (
        join("https://example.org/re-|port", links=["https://example.org/report"])
        == "https://example.org/report"
    )
