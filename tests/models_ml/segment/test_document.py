import pymupdf
import pytest

from models_ml.documents import Notice
from models_ml.records import DEFAULT_THRESHOLD
from models_ml.segment.document import segment_pdf
from tests.models_ml.typeset import (
    JAPANESE_PROSE,
    JAPANESE_REFERENCES,
    PROSE,
    Paper,
    references,
    simple_paper,
    vertical_paper,
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "paper.pdf"


def texts(pdf):
    return [reference.text for reference in segment_pdf(pdf).references]


@pytest.mark.parametrize("columns", [1, 2, 3])
@pytest.mark.parametrize(
    "style",
    [
        {"marker": "[{}] "},
        {"marker": "{}. ", "rest": 0},
        {"marker": "({}) "},
        {},
        {"first": 14, "rest": 0},
        {"rest": 0, "after": 5},
        {"rest": 0},
    ],
    ids=["brackets", "numbers", "parentheses", "hanging", "indented", "spaced", "flush"],
)
def test_a_list_over_several_pages_is_found_whole(path, columns, style):
    wanted = references(70)
    paper = Paper(columns, head="Journal of Examples 12 (2020)").body(7).heading("References")
    found = segment_pdf(paper.entries(wanted, **style).save(path))
    assert [reference.text for reference in found.references] == wanted
    assert found.warnings == ()


@pytest.mark.parametrize(
    "heading", ["", "7. LITERATURVERZEICHNIS", "Références", "Bibliografia", "Lähteet", "引用文献"]
)
def test_the_heading_may_be_in_any_language_or_missing(path, heading):
    paper = Paper().body()
    paper.y += 15
    if heading:
        paper.heading(heading)
    assert texts(paper.entries(references(9)).save(path)) == references(9)


def test_line_numbers_are_not_part_of_the_text(path):
    paper = Paper(line_numbers=True).body(18).heading("References").entries(references(30))
    assert texts(paper.save(path)) == references(30)


def test_a_table_and_a_footnote_inside_the_list_are_skipped(path):
    wanted = references(24)
    paper = Paper().body(3).heading("References").entries(wanted[:12])
    paper.y = 750
    paper.paragraph("4 We thank a reader who pointed out that this is also true of the older data.", 7)
    paper.new_page().line("Table 2. Flow at the three stations, by season.", 8)
    for row in range(8):
        paper.line(f"Station {row}        {row}.25        {row * 7}.50        0.0{row}", 8, indent=60)
    paper.y += 25
    assert texts(paper.entries(wanted[12:]).save(path)) == wanted


def test_an_appendix_and_biographies_are_left_out(path):
    paper = Paper(2).body().heading("References").entries(references(10), "[{}] ")
    paper.y += 20
    paper.paragraph(
        "Ana Castillo received the Ph.D. degree from the University of Porto in 2004. She is currently a"
        " Professor there. Her research interests include sediment transport.",
        9,
    )
    assert texts(paper.heading("Appendix A").body(2).save(path)) == references(10)


def test_each_chapter_of_a_thesis_has_its_list(path):
    paper, wanted = Paper(head="A study of rivers"), []
    for chapter in range(1, 5):
        wanted += references(8, chapter)
        paper.heading(f"Chapter {chapter}", 16).body(14).heading("Bibliography")
        paper.entries(references(8, chapter), "[{}] ").new_page()
    found = segment_pdf(paper.save(path))
    assert [reference.text for reference in found.references] == wanted
    assert found.warnings == ()


def test_a_numbered_entry_need_not_look_like_a_reference(path):
    wanted = ["The data are available from the authors.", *references(4), "https://example.org/tools"]
    assert texts(simple_paper(path, wanted)) == wanted


def test_horizontal_japanese_is_joined_without_spaces(path):
    paper = Paper(2).body(5, JAPANESE_PROSE).heading("参考文献").entries(JAPANESE_REFERENCES, "{}）")
    assert texts(paper.save(path)) == JAPANESE_REFERENCES


@pytest.mark.parametrize("vertical_font", [False, True])
def test_vertical_japanese(path, vertical_font):
    found = segment_pdf(vertical_paper(path, vertical_font=vertical_font))
    assert [reference.text for reference in found.references] == JAPANESE_REFERENCES
    box = found.references[0].boxes[0]
    assert box.y1 - box.y0 > 10 * (box.x1 - box.x0)


def test_a_drawn_rule_stands_for_the_repeated_author(path):
    paper = Paper().body().heading("References").entries(references(5))
    paper.line("(2021). Rivers of the north. Oslo: Fjord Press.", 9, indent=33)
    paper.page.draw_line((60, paper.y - 2), (90, paper.y - 2), width=0.4)
    assert texts(paper.save(path))[-1] == "——— (2021). Rivers of the north. Oslo: Fjord Press."


def test_a_link_gives_the_doi_that_is_not_printed(path):
    paper = Paper().body().heading("References").entries(references(3), "[{}] ")
    area = pymupdf.Rect(80, paper.y - 8, 100, paper.y + 2)
    paper.page.insert_link({"kind": pymupdf.LINK_URI, "from": area, "uri": "https://doi.org/10.1000%2Fxyz.1"})
    assert [reference.doi for reference in segment_pdf(paper.save(path)).references] == [
        "",
        "",
        "10.1000/xyz.1",
    ]


def test_a_paper_without_references_gives_none_and_says_so(path):
    found = segment_pdf(Paper(2).heading("Introduction").body(20).save(path))
    assert (found.references, found.warnings) == ((), (Notice("no_list", ""),))


def test_a_gap_in_the_numbering_is_reported(path):
    paper = Paper().body().heading("References").entries(references(4), "[{}] ")
    found = segment_pdf(paper.entries(references(4, 1), "[{}] ", start=8).save(path))
    assert (len(found.references), found.warnings) == (8, (Notice("numbering_gap", "5-7"),))


def test_a_cited_number_that_the_list_lacks_is_reported(path):
    paper = Paper().body(2, PROSE + "Others agree [1, 2], in part [3-5] or not [6] on the range [0, 9]. ")
    found = segment_pdf(paper.heading("References").entries(references(4), "[{}] ").save(path))
    assert found.warnings == (Notice("cited_not_listed", "5-6"),)


def test_the_previous_articles_list_is_left_out_with_a_warning(path):
    paper = Paper().entries(references(8, 1)).heading("The flow of northern rivers", 16).body(14)
    found = segment_pdf(paper.heading("References").entries(references(6)).save(path))
    assert [reference.text for reference in found.references] == references(6)
    assert found.warnings == (Notice("lines_left_out", "1"),)


def test_an_address_that_runs_into_the_next_column_does_not_mix_the_columns(path):
    wanted = references(30)
    address = "https://example.org/archive/reports/hydrology/2004/northern_rivers/annual_tables.pdf"
    paper = Paper(2).body(2).heading("References").entries(wanted[:4]).line(address, 9, indent=14)
    found = texts(paper.entries(wanted[4:]).save(path))
    assert found == [*wanted[:3], f"{wanted[3]} {address}", *wanted[4:]]


def test_a_last_line_is_kept_though_a_sideways_stamp_outweighs_it(path):
    paper = Paper().body().heading("References").entries(references(5), "[{}] ").new_page()
    paper.entries(references(1, 1), "[{}] ", start=6)
    paper.page.insert_text((580, 800), "Downloaded by a library. " * 9, fontsize=6, rotate=90)
    assert texts(paper.save(path)) == references(5) + references(1, 1)


def test_the_heading_as_a_running_head_does_not_cut_an_entry(path):
    paper = Paper().body().heading("References", 14).entries(references(5))
    paper.line(
        "Moreau, P. (2001). Sediment in the deltas of the north, with tables of the flow in rivers and", 9
    )
    paper.new_page().put(60, 40, "REFERENCES", 9)
    paper.line("lakes. Oslo: Fjord Press.", 9, indent=14)
    assert texts(paper.save(path))[-1].endswith("in rivers and lakes. Oslo: Fjord Press.")


def test_a_list_that_breaks_off_is_doubted_there(path):
    wanted = [*references(5), "Moreau, P. (2001). Sediment in the deltas of the north. Journal of Hydrology,"]
    found = segment_pdf(simple_paper(path, wanted)).references
    assert [reference.confidence < DEFAULT_THRESHOLD for reference in found] == [False] * 5 + [True]


def test_a_watermark_across_the_columns_is_no_part_of_the_text(path):
    wanted = references(90)
    source = Paper(2).body(8).heading("References").entries(wanted).save(path.with_name("source.pdf"))
    document = pymupdf.open(source)
    for page in document:
        page.insert_text((120, 420), "For Peer Review", fontsize=48, color=(0.8, 0.8, 0.8))
    document.save(path)
    assert texts(path) == wanted


def test_a_list_along_the_foot_of_two_columns_that_are_drawn_one_after_the_other(path):
    wanted, paper = references(12), Paper(2).body(1)
    paper.y = 250
    paper.heading("References").entries(wanted[:6])
    paper.column, paper.y = 1, 70
    paper.heading("Acknowledgments").body(1).y = 282
    assert texts(paper.entries(wanted[6:]).save(path)) == wanted
