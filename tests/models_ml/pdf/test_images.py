import pymupdf
import pytest

from models_ml.pdf.images import render_pages
from models_ml.segment.document import segment_pdf
from tests.models_ml.typeset import Paper, redrawn, references


@pytest.mark.parametrize(
    ("turn", "rotation"), [(0, 0), (90, 90), (0, 90), (90, 0), (180, 0), (0, 180), (0, 270)]
)
def test_boxes_cover_the_ink_of_the_page_image_however_it_is_rotated(tmp_path, turn, rotation):
    source = Paper(2).body().new_page().heading("References").entries(references(8)).save(tmp_path / "a.pdf")
    pdf = redrawn(source, tmp_path / "b.pdf", turn=turn, rotation=rotation)
    found = segment_pdf(pdf).references
    assert [reference.text for reference in found] == references(8)

    (image,) = render_pages(pdf, [1], dpi=72)
    picture = pymupdf.Pixmap(image.png)
    assert (image.page, image.width, image.height) == (1, picture.width, picture.height)
    ink = sum(shade < 128 for shade in picture.samples)
    for box in (box for reference in found for box in reference.boxes):
        picture.set_rect(pymupdf.Rect(box[1:]).irect, (255, 255, 255))
    assert sum(shade < 128 for shade in picture.samples) < 0.05 * ink  # The heading is left.
