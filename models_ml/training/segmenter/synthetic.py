"""Papers typeset at random from real references and real prose, in layouts that the real ones lack."""

import re
from random import Random

from models_ml.segment.cues import cues_of
from models_ml.training.segmenter import phrases
from models_ml.training.segmenter.compositor import Compositor
from models_ml.training.segmenter.material import Example, Material

_AUTHORS = re.compile(r"^[^\d(（]{4,80}?(?=[ ,.]*[(（]?(?:19|20)\d\d)")


class SyntheticPaper:
    def __init__(self, material: Material, seed: int) -> None:
        self.material = material
        self.random = random = Random(seed)
        self.page = Compositor(random)
        self.japanese = self.chance(0.25) and bool(material.prose[True])
        self.size = random.uniform(8.5, 12)
        self.leading = random.choice((1.2, 1.2, 1.25, 1.35, 1.5, 2.0))
        self.list_size = self.size * random.choice((1, 1, 0.9, 0.85, 0.8))
        self.list_leading = random.choice((self.leading, 1.2, 1.15))
        self.marker = random.choice(phrases.MARKERS[self.japanese]) if self.chance(0.4) else ""
        indent = random.uniform(0.7, 3.5)
        self.indents = random.choice([(0.0, indent)] * 5 + [(0.0, 0.0)] * 3 + [(indent, 0.0)])
        spaced = self.chance(0.6 if self.indents == (0, 0) else 0.4)
        self.spacing = random.choice((0.25, 0.4, 0.6, self.list_leading)) * self.list_size if spaced else 0
        self.source = material.references[
            "ja" if self.japanese else random.choice(sorted(material.references.keys() - {"ja"}))
        ]

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def typeset(self) -> Example:
        random = self.random
        chapters = random.choice((1,) * 9 + (2, 3))
        headings = random.choice([phrases.LIST_HEADINGS] * 12 + [phrases.UNKNOWN_HEADINGS, None, None])
        for chapter in range(chapters):
            if chapter:
                self.page.turn(whole_page=True)
                self._heading(random.choice(("Chapter 3", "Results", "第3章 実験")))
            self._body(random.randint(2, 5))
            if self.chance(0.15) and headings is phrases.LIST_HEADINGS:
                self._heading(random.choice(phrases.NOTE_HEADINGS[self.japanese]))
                self._notes(random.randint(2, 10), self.list_size)
            if self.chance(0.12):
                self._notices()
            if self.chance(0.04):
                continue  # A paper, or a chapter, with no list.
            if self.chance(0.15):
                self.page.turn(whole_page=True)
            self.page.skip(self.size * random.uniform(0.5, 2))
            if headings:
                self._heading(random.choice(headings[self.japanese]))
            self._list(random.choice((1, 2, 3, 5, 8, 12, 16, 20, 30)) + 2 * (not headings))
        self._ending(headings is phrases.LIST_HEADINGS)
        return Example(self.page.lines, self.page.labels)

    def _prose(self, length: int) -> str:
        text = self.random.choice(self.material.prose[self.japanese])
        start = self.random.randrange(max(1, len(text) - length))
        text = text[start : start + length // (1 + self.japanese)]
        stop = "。" if self.japanese else "."
        text = (text.partition(stop + " " * (not self.japanese))[2] or text).strip()
        return text[:1].upper() + text[1:].rstrip(stop) + stop

    def _body(self, paragraphs: int) -> None:
        for _ in range(paragraphs):
            self.page.paragraph(
                self._prose(self.random.randint(200, 700)), self.size, self.leading, indents=(1, 0)
            )
            if self.chance(0.06):
                self._footnotes()
            if self.chance(0.04):
                for number in range(1, self.random.randint(3, 6)):
                    item = f"{number}. {self._prose(120)}"
                    self.page.paragraph(item, self.size, self.leading, indents=(0, 1.5))

    def _heading(self, text: str) -> None:
        self.page.skip(self.size * self.random.uniform(0.3, 1.5))
        size, indent = self.size * self.random.choice((1, 1, 1.1, 1.2, 1.4)), self.random.choice((0, 0, 0, 7))
        self.page.paragraph(
            text, size, 1.3, font=self.random.choice(("Bold", "Bold", "Roman")), indents=(indent, 0)
        )
        self.page.skip(self.size * self.random.uniform(0, 1))

    def _notes(self, count: int, size: float) -> None:
        style, first = self.random.choice(("{} ", "{} ", "{}. ", "{}) ")), self.random.choice((1, 1, 7, 23))
        indents = self.random.choice(((0, 0), (0, 1.2), (1, 0)))
        for number in range(first, first + count):
            frame = self.random.choice(phrases.NOTE_FRAMES[self.japanese])
            note = frame.format(self.random.choice(self.source), prose=self._prose(220))
            self.page.paragraph(style.format(number) + note, size, 1.2, indents=indents)

    def _footnotes(self) -> None:
        self.page.y = max(self.page.y + self.size, 660)
        self._notes(self.random.randint(1, 3), self.list_size * self.random.uniform(0.75, 0.92))
        self.page.turn()

    def _entries(self, count: int) -> list[str]:
        random = self.random
        start = random.randrange(max(1, len(self.source) - count))
        entries = self.source[start : start + count]
        if self.japanese and self.chance(0.6):
            latin = random.choice(list(self.material.references.values()))
            entries = [random.choice(latin) if self.chance(0.4) else entry for entry in entries]
        if not self.marker and self.chance(0.85):
            entries.sort(key=str.casefold)
        if not self.marker and self.chance(0.2):
            ditto = random.choice(("———", "—", "______", "----", "Ders.", "――――"))
            entries[1:] = [
                _AUTHORS.sub(ditto, entry) if self.chance(0.25) else entry for entry in entries[1:]
            ]
        if self.chance(0.15):
            entries = [entry.rstrip(".。．") for entry in entries]
        if self.chance(0.3):
            tail, space = random.choice(phrases.TAILS), random.choice("  \n")
            entries = [
                e + tail.format(n=random.randint(1000, 9999), space=space) * self.chance(0.7) for e in entries
            ]
        return entries

    def _list(self, count: int) -> None:
        random = self.random
        first_font = random.choice(("", "", "", "Bold", "SmallCaps"))
        parted, aligned = self.chance(0.1), self.chance(0.5)
        for number, entry in enumerate(self._entries(count), 1):
            if parted and (number == 1 or self.chance(0.12)):
                self._heading(random.choice(phrases.SUBHEADINGS[self.japanese]))
            marker = self.marker.format(number)
            if marker == "key":
                marker = f"[{entry[:3]}{random.randint(10, 99)}] "
            first = self.indents[0] + (0.5 if self.marker and aligned and number < 10 <= count else 0)
            rest = self.indents[1] and (self.indents[1] + 1 if self.marker else self.indents[1])
            before = len(self.page.lines)
            self.page.paragraph(
                marker + entry,
                self.list_size,
                self.list_leading,
                entry=True,
                first_font=first_font,
                indents=(first, rest),
            )
            self.page.skip(self.spacing)
            if number < count and len(self.page.lines) > before and self.chance(0.015):
                self._interruption()

    def _interruption(self) -> None:
        if self.chance(0.4):
            self._footnotes()
            return
        self.page.turn()
        if self.chance(0.3):  # The text of the next column, where the list runs along the foot of the page.
            self._body(2)
        else:
            self.page.paragraph(
                f"{self.random.choice(('Table', 'Fig.'))} 3. {self._prose(200)}", self.size * 0.9, 1.2
            )
            self._paste()
        self.page.skip(2 * self.size)

    def _paste(self) -> None:
        lines = self.random.choice(self.material.others)
        captions = [
            i
            for i in self.random.sample(range(len(lines)), min(len(lines), 60))
            if "caption" in cues_of(lines[i].text).content
        ]
        start = captions[0] if captions else self.random.randrange(len(lines))
        self.page.paste(
            lines[start : start + self.random.randint(3, 30)], self.size * self.random.uniform(0.8, 1)
        )

    def _notices(self) -> None:
        random = self.random
        size, indent = (
            random.choice((self.list_size, self.list_size, self.size, self.list_size * 0.9)),
            random.choice((0, 0, 0, 6)),
        )
        for notice in random.sample(phrases.NOTICES[self.japanese], random.randint(1, 3)):
            self.page.skip(self.spacing + self.size * random.uniform(0.5, 3))
            name, reference = random.choice(phrases.NAMES[self.japanese]), random.choice(self.source)
            text = notice.format(
                day=random.randint(1, 28), year=random.randint(1995, 2024), name=name, reference=reference
            )
            self.page.paragraph(
                text,
                size,
                self.list_leading,
                first_font=random.choice(("", "Bold")),
                indents=(indent, indent),
            )

    def _ending(self, headed: bool) -> None:
        random = self.random
        if self.chance(0.4):
            if self.chance(0.15):
                self.page.turn()
            self._notices()
        if self.chance(0.2):
            self.page.turn(whole_page=True)
        ending = random.random()
        if ending < 0.2:
            self._heading(random.choice(phrases.LATER_HEADINGS[self.japanese]))
            self._body(random.randint(1, 4))
        elif ending < 0.35 and self.material.tails:
            self.page.skip(self.spacing + self.size * random.uniform(0.8, 3))
            self.page.paste(random.choice(self.material.tails), random.choice((self.size, self.list_size)))
        elif ending < 0.45:
            self.page.skip(3 * self.size)
            self._paste()
        elif ending < 0.5 and headed:
            self._heading(random.choice(phrases.NOTE_HEADINGS[self.japanese]))
            self._notes(random.randint(2, 8), self.list_size)
