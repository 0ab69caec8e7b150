"""The reference list of a synthetic paper, in a style chosen at random."""

import re

from models_ml.training.segmenter import phrases
from models_ml.training.segmenter.matter import Matter

_AUTHORS = re.compile(r"^[^\d(（]{4,80}?(?=[ ,.]*[(（]?(?:19|20)\d\d)")
_BEFORE_YEAR = re.compile(r"^([^\d(（]{4,80}?)[ ,]*[(（]?((?:19|20)\d\d[a-z]?)[)）]?[.:,]? ?")
_FAMILY = re.compile(r"\b([A-Z]\w+),(?= [A-Z](?:\.|[a-z]+[,/;:]))")
_DITTOS = ("———", "—", "______", "----", "Ders.", "――――", "–")


class Listing:
    def __init__(self, matter: Matter) -> None:
        self.matter = matter
        self.random = random = matter.random
        chance = matter.chance
        self.marker = random.choice(phrases.MARKERS[matter.japanese]) if chance(0.42) else ""
        indent = random.uniform(0.7, 3.5) + bool(self.marker)
        self.indents = random.choice([(0.0, indent)] * 5 + [(0.0, 0.0)] * 3 + [(indent, 0.0)])
        spaced = chance(0.6 if self.indents == (0, 0) else 0.4)
        self.spacing = random.choice((0.25, 0.4, 0.6, matter.list_leading)) * matter.list_size * spaced
        self.first_font = random.choice(("", "", "", "Bold", "SmallCaps"))
        self.sloppy = chance(0.15)  # Typed in a word processor, with entries pasted in.
        self.aligned = chance(0.5)  # Whether the numbers are flush right.

    def set(self, count: int, *, first: int = 1, own: bool = True) -> None:
        """`own` is False for a list that is not the paper's, such as a neighbouring article's."""
        matter, random = self.matter, self.random
        parted = own and matter.chance(0.1)
        for number, entry in enumerate(self._entries(count), first):
            if parted and (number == first or matter.chance(0.12)):
                matter.heading(random.choice(phrases.SUBHEADINGS[matter.japanese]))
            marker = self.marker.format(number)
            if marker == "key":
                marker = f"[{entry[:3]}{random.randint(10, 99)}] "
            opening = self.indents[0] + 0.5 * (bool(self.marker) and self.aligned and number < 10 <= count)
            indents, size, spacing = (opening, self.indents[1]), matter.list_size, self.spacing
            if self.sloppy:
                indents = random.choice([indents] * 14 + [(0, 0), (opening, indents[1] * 1.5)])
                size *= random.choice([1] * 18 + [0.9, 1.1])
                spacing = random.choice([spacing] * 18 + [0, spacing + size])
                entry = entry.replace(". ", ".\n", 1) if matter.chance(0.05) else entry
            matter.page.paragraph(
                marker + entry,
                size,
                matter.list_leading,
                entry=own,
                first_font=self.first_font,
                indents=indents,
            )
            matter.page.skip(spacing)
            if number < first + count - 1 and matter.chance(0.02):
                matter.interruption()

    def _entries(self, count: int) -> list[str]:
        matter, random, chance = self.matter, self.random, self.matter.chance
        start = random.randrange(max(1, len(matter.source) - count))
        entries = matter.source[start : start + count]
        if matter.japanese and chance(0.6):
            latin = random.choice(list(matter.material.references.values()))
            entries = [random.choice(latin) if chance(0.4) else entry for entry in entries]
        if chance(0.3) and count > 2:
            odd = phrases.BARE_ENTRIES + phrases.REMARKS if "{}" in self.marker else phrases.BARE_ENTRIES[1:]
            for place in {random.choice((0, -1, -1, random.randrange(count))) for _ in range(1 + count // 5)}:
                entries[place] = random.choice(odd).format(
                    n=random.randint(100, 999), prose=matter.prose(300)
                )
        if chance(0.08):  # Family names in capitals, with or without a comma.
            comma = random.choice(("", ","))
            entries = [_FAMILY.sub(lambda name: name[1].upper() + comma, entry) for entry in entries]
        if not self.marker and chance(0.85):
            entries.sort(key=str.casefold)
        if not self.marker and chance(0.25):
            ditto = random.choice(_DITTOS)
            entries[1:] = [_AUTHORS.sub(ditto, entry) if chance(0.25) else entry for entry in entries[1:]]
        if chance(0.08):  # The authors and year have a line of their own.
            entries = [re.sub(r"(?<=\d{4}\)[.:]) ", "\n", entry, count=1) for entry in entries]
        elif not self.marker and chance(0.06):  # The authors have, and the year opens the next.
            entries = [_BEFORE_YEAR.sub(r"\1\n\2 ", entry) for entry in entries]
        if chance(0.08):  # Notes on the works, and titles that read like sentences.
            entries = [entry + f" {matter.prose(random.randint(40, 200))}" * chance(0.4) for entry in entries]
        if chance(0.15):
            entries = [entry.rstrip(".。．") for entry in entries]
        if chance(0.3):
            tail, space = random.choice(phrases.TAILS), random.choice("  \n")
            entries = [
                e + tail.format(n=random.randint(1000, 9999), space=space) * chance(0.7) for e in entries
            ]
        return entries
