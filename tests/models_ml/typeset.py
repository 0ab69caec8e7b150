"""Typesetting PDFs for the tests. The people and works in them are made up."""

import random
import re
import textwrap

import pymupdf

FAMILIES = [
    "Abara",
    "Bergström",
    "Castillo",
    "Dubois",
    "Eriksen",
    "Fontaine",
    "Gupta",
    "Haddad",
    "Ivanova",
    "Jensen",
    "Kowalski",
    "Lindgren",
]
TOPICS = [
    "soil erosion",
    "river deltas",
    "urban heat",
    "coastal wetlands",
    "seed dispersal",
    "glacier retreat",
]
JOURNALS = ["Journal of Hydrology", "Ecological Modelling", "Earth Surface Processes and Landforms"]
PROSE = (
    "We measured the flow of the river at three stations, and we compared these values with those that the"
    " model gives. The results show that the difference is small when the banks are dry, but that it grows"
    " after rain. This effect has not been described before, and it may be larger in other regions. "
)
JAPANESE_PROSE = (
    "本稿では、近世の村落に残された文書をもとに、用水の管理がどのように行われていたかを検討する。"
    "これまでの研究は領主の側の史料に頼っており、村の側から見た実態は十分に明らかにされていない。"
)
JAPANESE_REFERENCES = [
    "青木一郎『近世村落の水利と共同体―関東平野の新田地帯を中心とした史料的研究』東都書房、一九八五年。",
    "石川花子「用水争論と村の文書」『地方史論集』第12巻第3号、一九九二年、四五―六七頁。",
    "上田次郎編『日本灌漑史の研究』山川堂出版、二〇〇一年。",
    "大野良子「新田開発における入会地の分割とその後の村落間の関係について」『農業史研究』第28号、二〇〇四年。",
    "加藤三郎『水と村の歴史』青葉書店、一九七八年。",
    "木村文雄「近世後期の堤防普請と人足の負担をめぐる一考察」『歴史と地域』第7号、二〇一〇年、一―二〇頁。",
]


def references(count, seed=0):
    rng = random.Random(seed)
    return sorted(
        f"{rng.choice(FAMILIES)}, {rng.choice('ABCDE')}., & {rng.choice(FAMILIES)}, {rng.choice('KLMN')}."
        f" ({rng.randint(1980, 2020)}). Effects of {rng.choice(TOPICS)} on {rng.choice(TOPICS)} in northern"
        f" Europe. {rng.choice(JOURNALS)}, {rng.randint(1, 90)}({rng.randint(1, 9)}), {n + 100}-{n + 119}."
        for n in range(count)
    )


class Paper:
    """Text that flows through columns and pages."""

    def __init__(self, columns=1, *, head="", line_numbers=False):
        self.document = pymupdf.open()
        self.columns, self.head, self.line_numbers = columns, head, line_numbers
        self.width = (480 - 20 * (columns - 1)) / columns
        self.count = 0
        self.new_page()

    def new_page(self):
        if self.document.page_count:
            self.shape.commit()
        self.page = self.document.new_page()
        self.shape = self.page.new_shape()
        self.column, self.y = 0, 70
        if self.head:
            self.put(60, 40, self.head, 8)
            self.put(295, 810, str(self.document.page_count), 8)
        return self

    def put(self, x, y, text, size, font="tiro"):
        self.shape.insert_text(
            (x, y), text, fontsize=size, fontname=font if max(text) < "\u3000" else "japan"
        )

    def line(self, text, size=10, indent=0, font="tiro"):
        self.y += 1.25 * size
        if self.y > 780:
            self.column, self.y = self.column + 1, 70
            if self.column == self.columns:
                self.new_page()
            self.y += 1.25 * size
        self.put(60 + self.column * (self.width + 20) + indent, self.y, text, size, font)
        self.count += 1
        if self.line_numbers:
            self.put(25, self.y, str(self.count), 8)
        return self

    def paragraph(self, text, size=10, first=0, rest=0, after=0):
        em = 1 if max(text) >= "\u3000" else 0.46
        rows = textwrap.wrap(text, int((self.width - max(first, rest)) / (em * size)), break_on_hyphens=False)
        for number, row in enumerate(rows):
            self.line(row, size, rest if number else first)
        self.y += after
        return self

    def heading(self, text, size=12):
        self.y += size
        self.line(text, size, font="tibo").y += 5
        return self

    def body(self, paragraphs=4, text=PROSE):
        for _ in range(paragraphs):
            self.paragraph(text * 2, first=12)
        return self

    def entries(self, texts, marker="", *, size=9, first=0, rest=14, after=0, start=1):
        for number, text in enumerate(texts, start):
            self.paragraph(marker.format(number) + text, size, first, rest, after)
        return self

    def save(self, path, **options):
        self.shape.commit()
        self.document.save(path, **options)
        return path


def simple_paper(path, texts, **options):
    return Paper().body().heading("References").entries(texts, "[{}] ").save(path, **options)


def vertical_paper(path, *, vertical_font):
    """Two tiers of vertical lines. Word processors place each character; others use a vertical font."""
    rows = [(0, row) for row in textwrap.wrap(JAPANESE_PROSE * 9, 32)] + [(0, ""), (1, "参考文献")]
    for text in JAPANESE_REFERENCES:
        rows += [(0, text[:32])] + [(1, row) for row in textwrap.wrap(text[32:], 31)]
    document = pymupdf.open()
    page = document.new_page()
    page.insert_font(fontname="japan", wmode=int(vertical_font))
    for number, (indent, row) in enumerate(rows):
        tier, across = divmod(number, 30)
        x, y = 530 - 16 * across, 70 + 370 * tier + 10 * indent
        if vertical_font:
            page.insert_text((x, y), row, fontsize=10, fontname="japan")
            continue
        for place, cell in enumerate(re.findall(r"\d+|.", row)):
            page.insert_text(
                (x, y + 10 * place), cell, fontsize=10, fontname="helv" if cell.isascii() else "japan"
            )
    document.save(path)
    return path


def redrawn(source, path, *, scan=(), turn=0, rotation=0):
    """A copy with the pages in `scan` as pictures, the content turned, or the pages marked as rotated."""
    original, document = pymupdf.open(source), pymupdf.open()
    for old in original:
        width, height = (old.rect.width, old.rect.height)[:: -1 if turn % 180 else 1]
        page = document.new_page(width=width, height=height)
        if old.number in scan:
            page.insert_image(
                page.rect, pixmap=old.get_pixmap(dpi=200, colorspace=pymupdf.csGRAY), rotate=turn
            )
        else:
            page.show_pdf_page(page.rect, original, old.number, rotate=turn)
        page.set_rotation(rotation)
    document.save(path, deflate=True)
    return path
