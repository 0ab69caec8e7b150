from models_ml.records import DEFAULT_THRESHOLD
from models_ml.segment.document import segment_pdf
from tests.models_ml.typeset import JAPANESE_PROSE, PROSE, Paper, references
from tests.stacks import SAMPLES


def test_an_english_first_page(tmp_path):
    paper = Paper(head="River Research Letters 12 (2019) 101-119").line("Research Article", 11)
    paper.heading("The flow of northern rivers after", 18).y -= 23
    paper.heading("long periods of rain", 18).line("Ana Castillo, Per van Dam and Mei-Ling Chen", 11)
    paper.line("Department of Geography, University of Bergen", 8)
    paper.line("Received 3 November 2018. https://doi.org/10.1234/rrl.2019.007", 8)
    paper.heading("Abstract", 10).paragraph(PROSE, 9).line("Keywords: rivers, rain", 9).heading(
        "1 Introduction"
    )
    cited = [text + " doi:10.9999/other" for text in references(5)]
    found = segment_pdf(paper.body(12).heading("References").entries(cited).save(tmp_path / "a.pdf"))
    assert found.paper == {
        "id": "paper",
        "type": "article-journal",
        "title": "The flow of northern rivers after long periods of rain",
        "author": [
            {"family": "Castillo", "given": "Ana"},
            {"family": "van Dam", "given": "Per"},
            {"family": "Chen", "given": "Mei-Ling"},
        ],
        "container-title": "River Research Letters",
        "issued": {"date-parts": [[2019]]},
        "DOI": "10.1234/rrl.2019.007",
        "abstract": PROSE.strip(),
    }
    assert found.paper_confidence > DEFAULT_THRESHOLD


def test_a_japanese_first_page(tmp_path):
    paper = Paper(head="地域史学会論文誌 第12巻 第3号 (2015)").heading("近世村落における用水の管理", 17)
    paper.line("―関東平野を事例として―", 13).heading("Water Management in Early Modern Villages", 12)
    paper.line("山田 太郎，佐藤 花子", 11).line("東都大学文学部", 9)
    paper.paragraph("概要：" + JAPANESE_PROSE, 9).heading("1. はじめに").body(25, JAPANESE_PROSE)
    assert segment_pdf(paper.save(tmp_path / "a.pdf")).paper == {
        "id": "paper",
        "type": "article-journal",
        "title": "近世村落における用水の管理 ―関東平野を事例として―",
        "author": [{"family": "山田", "given": "太郎"}, {"family": "佐藤", "given": "花子"}],
        "container-title": "地域史学会論文誌",
        "issued": {"date-parts": [[2015]]},
        "abstract": JAPANESE_PROSE,
    }


def test_a_thesis_title_page(tmp_path):
    paper = Paper().heading("令和3年度 修士論文", 20).heading("河川の流量を予測する手法の研究", 20)
    paper.heading("東都大学大学院 工学研究科", 14).heading("鈴木 一郎", 14).new_page().body(
        10, JAPANESE_PROSE
    )
    record = segment_pdf(paper.save(tmp_path / "a.pdf")).paper
    assert record["type"] == "thesis"
    assert record["title"] == "河川の流量を予測する手法の研究"
    assert record["author"] == [{"family": "鈴木", "given": "一郎"}]


def test_a_page_without_a_title_is_doubted(tmp_path):
    assert segment_pdf(Paper().body().save(tmp_path / "a.pdf")).paper_confidence < 0.5


def test_a_banner_and_a_sidebar_are_not_the_title_and_the_authors(tmp_path):
    paper = Paper(head="Applied River Research and Practice 2019, 6:3")
    paper.put(60, 85, "Applied River Research and Practice", 22, "tibo")
    for number, row in enumerate(["Submitted 3 May 2018", "Distributed under", "Creative Commons CC-BY"]):
        paper.put(60, 200 + 10 * number, row, 8)
    paper.put(190, 150, "The flow of northern rivers after rain", 17, "tibo")
    paper.put(190, 175, "Ana Castillo and Mei-Ling Chen", 11)
    paper.put(190, 190, "Department of Geography, University of Bergen", 8)
    paper.y = 260
    record = segment_pdf(paper.body(25).save(tmp_path / "a.pdf")).paper
    assert record["title"] == "The flow of northern rivers after rain"
    assert [author["family"] for author in record["author"]] == ["Castillo", "Chen"]
    assert record["container-title"] == "Applied River Research and Practice"


def test_authors_that_the_running_head_contradicts_are_doubted(tmp_path):
    paper = Paper(head="Okafor et al. River Letters (2019) 6:3").heading("The flow of northern rivers", 18)
    paper.line("Ana Castillo and Mei-Ling Chen", 11).line("University of Bergen", 8)
    assert segment_pdf(paper.body(25).save(tmp_path / "a.pdf")).paper_confidence < DEFAULT_THRESHOLD


def test_the_abstracts_label_is_no_author():
    assert [author["family"] for author in segment_pdf(SAMPLES[1]).paper["author"]] == ["霧島", "柏森"]
