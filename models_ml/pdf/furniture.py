"""What the page adds to the text: running heads, page numbers and line numbers."""

import re
from collections import Counter, defaultdict
from functools import lru_cache
from itertools import pairwise

from models_ml.pdf.lines import Line

_NOT_LETTERS = re.compile(r"[\W\d_]+")
_FOLIO = re.compile(
    r"\W{0,3}(?:(?:page|seite|p\.) ?)?(\d{1,5})(?: ?(?:of|von|de|/) ?\d+)?\W{0,3}", re.IGNORECASE
)
_PAGE_RANGE = re.compile(r"\d[-–]\d+\.$")
_EDGE_ROWS = 4


def strip_furniture(pages: list[list[Line]]) -> list[Line]:
    """Remove it from the pages' pieces. Returns the running heads and feet."""
    _strip_numbers(pages)
    edges = [_edge_rows(pieces) for pieces in pages]
    places: dict[tuple[str, int], set[int]] = defaultdict(set)
    for sides in edges:
        for piece in (piece for rows in sides for row in rows for piece in row):
            for step in (-1, 0, 1):
                places[_key(piece), round(piece.baseline / 4) + step].add(piece.page)
    repeated = [[piece for rows in sides for piece in _repeated(rows, places)] for sides in edges]
    heights = Counter(height for found in repeated for height in {round(piece.baseline) for piece in found})
    furniture: list[Line] = []
    for pieces, sides, found in zip(pages, edges, repeated, strict=True):
        # A head that occurs once, as a short chapter's, still stands where the others do.
        for rows in sides:
            if len(rows) > 1 and heights[round(rows[0][0].baseline)] >= max(3, len(pages) / 3):
                found += [p for p in rows[0] if abs(p.baseline - rows[1][0].baseline) > 1.7 * p.size]
        found += _echoes(sides[0], pages)
        gone = {id(piece): piece for piece in found}
        pieces[:] = [piece for piece in pieces if id(piece) not in gone]
        furniture += gone.values()
    return furniture


def strip_stamps(pages: list[list[Line]]) -> None:
    """Remove what most pages have in the same place: a watermark, buttons, a note of who downloaded it."""
    places = [list(map(_place, pieces)) for pieces in pages]
    counts = Counter(place for own in places for place in set(own))
    stamps = {
        place for place, count in counts.items() if count > max(2, len(pages) / 2) and len(place[0]) > 4
    }
    for pieces, own in zip(pages, places, strict=True) if stamps else ():
        pieces[:] = [piece for piece, place in zip(pieces, own, strict=True) if place not in stamps]


def _place(piece: Line) -> tuple[str, int, int]:
    """Huge type is a watermark wherever it stands."""
    return (piece.text, 0, 0) if piece.size > 30 else (piece.text, round(piece.left), round(piece.baseline))


def _echoes(top_rows: list[list[Line]], pages: list[list[Line]]) -> list[Line]:
    """A section of two pages has its title as a running head just once, perhaps beside the page number."""
    if len(top_rows) < 2 or top_rows[1][0].baseline - top_rows[0][0].baseline < 1.7 * top_rows[0][0].size:
        return []
    for head in top_rows[0]:
        words = _words(head.text)
        earlier = (p for page in pages[max(0, head.page - 2) : head.page] for p in page if len(p.text) < 45)
        if len(words.encode()) > 5 and any(_words(p.text) == words and p.size > head.size for p in earlier):
            return top_rows[0]
    return []


def _words(text: str) -> str:
    return _folio_and_words(text)[1].casefold()


def _key(piece: Line) -> str:
    """What stays the same from page to page. For a page number, that is its lead over the page."""
    folio, words = _folio_and_words(piece.text)
    return words if folio is None else str(folio - piece.page)


@lru_cache(maxsize=10_000)
def _folio_and_words(text: str) -> tuple[int | None, str]:
    folio = _FOLIO.fullmatch(text)
    # The last lines of two references may have the same words, but never the same pages too.
    pages = "".join(_PAGE_RANGE.findall(text[-12:]))
    return int(folio[1]) if folio else None, (_NOT_LETTERS.sub("", text) or text) + pages


def _edge_rows(pieces: list[Line]) -> list[list[list[Line]]]:
    """The first rows from the top, and from the bottom."""
    rows: list[list[Line]] = []
    for piece in sorted((p for p in pieces if p.turns == 0), key=lambda piece: piece.baseline):
        if rows and piece.baseline - rows[-1][0].baseline < 0.4 * min(piece.size, rows[-1][0].size):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [rows[: _EDGE_ROWS + 1], rows[: -_EDGE_ROWS - 2 : -1]]


def _repeated(rows: list[list[Line]], places: dict[tuple[str, int], set[int]]) -> list[Line]:
    """Go inwards while rows repeat. Furniture ends at a gap, which a look-alike in the text lacks."""
    found: list[Line] = []
    waiting: list[Line] = []
    for index, row in enumerate(rows[:_EDGE_ROWS]):
        counts = [len(places[_key(p), round(p.baseline / 4)]) if _key(p) else 0 for p in row]
        gap = abs(rows[index + 1][0].baseline - row[0].baseline) if index + 1 < len(rows) else 99
        apart = gap > 1.7 * row[0].size
        folio = index == 0 and apart and len(row) == 1 and row[0].text.isdigit() and len(row[0].text) < 4
        if max(counts) < 2 and not folio:
            break
        # A heading may open several pages, but seldom pages that follow one another.
        if (
            len(row) == 1
            and not folio
            and not _runs(places[_key(row[0]), round(row[0].baseline / 4)], row[0].page)
        ):
            break
        waiting += [p for p, count in zip(row, counts, strict=True) if count > 1 or gap > 2 * p.size or folio]
        if apart or max(counts) > 3 and all(len(piece.text) > 8 for piece in row):
            found += waiting
            waiting = []
    return found


def _runs(pages: set[int], page: int) -> bool:
    return any(page + step in pages for step in (-2, -1, 1, 2))


def _strip_numbers(pages: list[list[Line]]) -> None:
    """Remove line numbers, and page numbers wherever they stand. Both keep their place from page to page."""
    numbers = [[p for p in pieces if p.text.isdecimal() and len(p.text) < 6] for pieces in pages]
    margins: Counter[int] = Counter()
    folios: Counter[tuple[int, int]] = Counter()
    for pieces, own in zip(pages, numbers, strict=True):
        stacks = (stack for stack in _stacks(own) if _counts_lines(stack, pieces))
        margins.update(
            {x for stack in stacks for x in range(int(stack[-1].left) - 2, int(stack[-1].right) + 2)}
        )
        folios.update({(int(p.text) - p.page, round(p.baseline / 3)) for p in own})
    # On one or two pages only, they are a table's or a list's.
    enough = min(3, len(pages) / 2 + 0.5)
    for pieces, own in zip(pages, numbers, strict=True):
        gone = {
            id(p)
            for p in own
            if max(margins[int(p.left)], margins[int(p.right)]) >= enough
            or folios[int(p.text) - p.page, round(p.baseline / 3)] >= 3
        }
        pieces[:] = [piece for piece in pieces if id(piece) not in gone]


def _stacks(numbers: list[Line]) -> list[list[Line]]:
    stacks: list[list[Line]] = []
    for number in sorted(numbers, key=lambda number: number.left):
        if not stacks or number.left > stacks[-1][0].right + 2:
            stacks.append([])
        stacks[-1].append(number)
    return [sorted(stack, key=lambda number: number.baseline) for stack in stacks if len(stack) >= 4]


def _counts_lines(stack: list[Line], pieces: list[Line]) -> bool:
    """Line numbers count every line, or every fifth. A list's numbers skip the lines that run on."""
    steps = [int(b.text) - int(a.text) for a, b in pairwise(stack)]
    if steps.count(5) >= 0.7 * len(steps):
        return True
    if steps.count(1) < 0.7 * len(steps):
        return False
    start, end = stack[0].baseline - 2, stack[-1].baseline + 2
    beside = [p for p in pieces if start < p.baseline < end and len(p.text) > 8]
    near = [p for p in beside if 0 < p.left - stack[0].right < 7 * p.size]
    return len({round(p.baseline / 3) for p in near}) <= 1.2 * len(stack)
