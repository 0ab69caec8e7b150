"""Typesets the two sample papers: `python docs/typeset_samples.py`.

Every work and journal in them is invented, no name means a real person, and 10.5555 is the DOI prefix for
examples. Most entries are ordinary. A few are as untidy as real ones can be, to leave something to review.
"""

import io
from html import escape
from pathlib import Path

import pymupdf

FOLDER = Path(__file__).resolve().parent.parent / "annotation" / "samples"
STYLE = """
body { font-family: serif; font-size: 10pt; line-height: 1.35 }
h1 { font-size: 17pt; text-align: center; margin: 16pt 0 8pt }
h2 { font-size: 11.5pt; margin: 11pt 0 4pt }
p { margin: 0 0 5pt; text-align: justify }
.source { font-size: 8pt; margin: 0 }
.authors { font-size: 11.5pt; text-align: center }
.address { font-size: 9pt; text-align: center }
.entry { font-size: 9pt; margin: 0 0 3pt 18pt; text-indent: -18pt; text-align: left }
"""

ENGLISH = """
<p class="source">Journal of Imaginary Librarianship, Vol. 12, No. 1 (2024), p. 1</p>
<p class="source">https://doi.org/10.5555/jil.2024.001</p>
<h1>What Readers Leave in Books: A Survey of Forgotten Bookmarks</h1>
<p class="authors">Imogen Tarrow and Kwabena Lindqvist</p>
<p class="address">Department of Library Studies, University of Eastmere</p>
<h2>Abstract</h2>
<p>We describe the objects found in books returned to three town libraries over one year. Tickets and
receipts were the commonest. This paper is a sample for bibweb, and everything in it is invented.</p>
<h2>1. Introduction</h2>
<p>Whoever empties a returns box knows that books come back with more in them than went out. Aldermoor and
Quist (2019) counted such finds in one branch, and Brindlecombe (2008, 2013) gave them a history. Few
libraries say what their staff should do with them (Okonkwo-Reyes et al., 2021).</p>
<h2>2. What we found</h2>
<p>Staff noted each object and the page at which it lay. Most lay in the first third of the book, as
Szabadi (2016) would predict. Pressed flowers did the most harm to the paper, and were the likeliest to be
asked for again.</p>
<h2>References</h2>
"""
ENGLISH_ENTRIES = [
    "Aldermoor, P., & Quist, H. (2019). Counting what comes back: Objects in returned books. *Journal of "
    "Imaginary Librarianship*, 7(2), 114–131. https://doi.org/10.5555/jil.2019.014",
    "Brindlecombe, M. (2008). *A short history of the bookmark* (2nd ed.). Edinburgh: Larkfield Press.",
    "———. (2013). Ribbons, straws and railway tickets. In T. Havisford & L. Oyelaran (Eds.), *The handled "
    "book* (pp. 45–67). London: Marrow & Finch.",
    "Castellane, R. 1974/75 Marginalia Fenwick Papers box 12, second series 3 Upper Wendle",
    "Dunmarrow, E., Ishikawa, N., & Feld, J. (2020). Acid transfer from thermal paper to book stock. *Paper "
    "Care Quarterly*, 33(4), 201–219.",
    "Friends of Wendle Library, Lost and Found. Newsletter Spring 88, with a note by the Town Clerk, 4",
    "Halloran, S. (2017). *Reading interrupted: Where borrowers stop* (PhD thesis). University of Eastmere.",
    "Okonkwo-Reyes, A., Vantongeren, B., & Mirza, F. (2021). Lost property rules in public libraries. In "
    "*Proceedings of the 9th Conference on Circulation Practice* (pp. 88–95).",
    "Szabadi, K. (2016). How far do borrowers read? *Studies in Reading Habits*, 21(1), 3–27.",
    "Wrenfield, O. Notes & Queries on Shelving 1931 repr. Dovecote 1990 ch. 4 Dog-ears",
]

JAPANESE = """
<p class="source">架空図書館学会誌 第8巻 第2号 2024年 p. 15</p>
<p class="source">https://doi.org/10.5555/kakuu.2024.015</p>
<h1>雨の日の図書館利用に関する小さな調査</h1>
<p class="authors">霧島 綾乃，柏森 透</p>
<p class="address">架空大学 図書館情報学部</p>
<h2>抄録</h2>
<p>三つの町立図書館で，天候と滞在時間の関係を一年間調べた。雨の日は来館者が減る一方で，滞在時間は長くなった。\
本稿は bibweb の見本であり，内容はすべて架空のものである。</p>
<h2>1. はじめに</h2>
<p>天候が来館者数を左右することは早くから指摘されてきた[1][2]。しかし，館内での過ごし方を扱った研究は少ない[3]。\
古い業務日誌には，雨宿りの利用者についての記述が見られる[4][5]。</p>
<h2>2. 調査と結果</h2>
<p>先行研究[6][7]にならい，入館と退館の時刻を記録した。雨の日には窓際の席から先に埋まり，郷土資料の閲覧が増えた。\
この傾向は海外の報告[8]とも一致する。</p>
<h2>参考文献</h2>
"""
JAPANESE_ENTRIES = [
    "[1] 朝倉健一，水野葵：天候と公共図書館の来館者数，架空図書館学会誌，Vol. 3, No. 1, pp. 12–25 (2019).",
    "[2] 岡村誠一『町の図書館の一年』青鷺書房，2011年．",
    "[3] 白石美緒「閲覧席の選ばれ方」『読書空間研究』第14巻第2号，2020年，33–48頁．",
    "[4] 柳瀬町立文庫 日誌抄 雨の巻 大正十二年写 同文庫蔵 三丁裏",
    "[5] 月見里宗介 雨宿り考 やなせ 復刊7 郷土の会 昭41・6",
    "[6] 桐山陽子，川口修平：入退館記録による滞在時間の推定，利用者調査研究，"
    "Vol. 22, No. 4, pp. 301–310 (2021).",
    "[7] 若林千尋：図書館調査の方法，第2版，灯台出版，東京 (2015).",
    "[8] Szabadi, K.: Rain and the reading room, Studies in Reading Habits, "
    "Vol. 24, No. 3, pp. 140–152 (2019).",
]


def entry_html(entry: str) -> str:
    """Stars enclose italics."""
    parts = (f"<i>{part}</i>" if index % 2 else part for index, part in enumerate(escape(entry).split("*")))
    return f'<p class="entry">{"".join(parts)}</p>'


def typeset(name: str, body: str, entries: list[str]) -> None:
    paper = pymupdf.paper_rect("a4")
    story = pymupdf.Story(body + "".join(map(entry_html, entries)), user_css=STYLE)
    draft = io.BytesIO()
    writer = pymupdf.DocumentWriter(draft)
    story.write(writer, lambda *_: (paper, paper + (72, 60, -72, -60), None))
    writer.close()
    with pymupdf.open(stream=draft) as document:
        document.subset_fonts()
        document.ez_save(FOLDER / name, garbage=4, no_new_id=True)


if __name__ == "__main__":
    typeset("sample-english.pdf", ENGLISH, ENGLISH_ENTRIES)
    typeset("sample-japanese.pdf", JAPANESE, JAPANESE_ENTRIES)
