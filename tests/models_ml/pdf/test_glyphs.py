import pymupdf

from models_ml.pdf.reader import read_pdf


def test_accents_drawn_apart_join_their_letters(tmp_path):
    document = pymupdf.open()
    page, x = document.new_page(), 60
    for piece in ["M", "¨u", "ller and Jos", "e´", ", Fran", "¸c", "ois"]:
        for part in piece if len(piece) == 2 else [piece]:
            page.insert_text((x + (part in "¨´¸"), 100), part, fontname="tiro", fontsize=10)
        x += pymupdf.get_text_length(piece.strip("¨´¸"), "tiro", 10)
    document.save(tmp_path / "a.pdf")
    assert [line.text for line in read_pdf(tmp_path / "a.pdf").lines] == ["Müller and José, François"]
