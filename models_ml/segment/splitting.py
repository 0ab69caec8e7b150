"""Features for the last passes, which see only the list's own lines and find where each entry starts."""

import unicodedata
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise

from models_ml.pdf.lines import Line, is_cjk
from models_ml.segment.cues import Cues
from models_ml.segment.markers import runs
from models_ml.segment.style import ListStyle, quantile

Traits = dict[str, str]
_CLOSING = frozenset({"stop", "year_stop", "number_stop", "bracket_stop"})


def traits_of(lines: Sequence[Line], cues: Sequence[Cues], style: ListStyle) -> list[Traits]:
    """What can mark the start of an entry. Which of them does so differs from list to list."""
    markers = [cue.marker if cue.marker and cue.marker.style == style.marker else None for cue in cues]
    lengths = runs(markers, 40)
    rights: dict[int, list[float]] = defaultdict(list)
    for line in lines:
        rights[line.column].append(line.right)
    margins = {
        column: quantile(ends, 0.9) if len(ends) > 7 else max(*ends, style.edges[column] + style.width)
        for column, ends in rights.items()
    }
    traits = []
    for index, (line, cue, marker) in enumerate(zip(lines, cues, markers, strict=True)):
        trait = {
            "level": style.level(line),
            "opens": cue.opening,
            "font": line.first_font,
            "marker": "none"
            if not style.marker
            else "lacks"
            if not marker
            else "stray"
            if lengths[index] == 1
            else "has",
            "dated": f"{'dated' in cue.content}",
            "ends": "",
            "room": "",
            "gap": "top",
            "shift": "top",
        }
        if index:
            above = lines[index - 1]
            word = 1.0 if is_cjk(line.text) else len(line.text.split(None, 1)[0]) * 0.5
            room = (margins[above.column] - above.right) / line.size
            trait["ends"] = cues[index - 1].ending
            trait["room"] = (
                "full"
                if room < 0.5
                else "wrapped"
                if room < word + 1
                else "some"
                if room < word + 5
                else "much"
            )
            if above.column == line.column:
                trait["gap"] = str(
                    bisect((1.06, 1.15, 1.4, 1.8), (line.baseline - above.baseline) / style.leading)
                )
                trait["shift"] = str(bisect((-0.35, 0.35), (line.left - above.left) / line.size))
        traits.append(trait)
    return traits


def draft_features(cues: Sequence[Cues], traits: Sequence[Traits], style: ListStyle) -> list[list[str]]:
    outset = _first_lines_stand_out(cues, traits)
    spaced = style.widest_step > 1.15 * style.leading
    kind = "marked" if style.marker else outset if style.indent else "spaced" if spaced else "flush"
    rows = []
    for index, (cue, trait) in enumerate(zip(cues, traits, strict=True)):
        row = [
            "bias",
            *(f"{name}:{value}" for name, value in trait.items() if name not in ("font", "level", "shift")),
        ]
        row += [f"{kind}:{name}:{trait[name]}" for name in ("level", "shift", "room", "opens", "ends")]
        row += [
            f"gap:{spaced}:{trait['gap']}",
            f"closed:{trait['ends'] in _CLOSING}:{trait['room']}",
            *cue.content,
        ]
        below = traits[index + 1]["level"] if index + 1 < len(traits) else "none"
        row.append(f"{kind}:levels:{trait['level']}:{below}")
        row += ["above:" + name for name in cues[index - 1].content] if index else ["first"]
        if cue.marker and not style.marker:
            row.append("odd_marker")
        rows.append(row)
    return rows


def final_features(
    lines: Sequence[Line],
    cues: Sequence[Cues],
    traits: Sequence[Traits],
    drafted: Sequence[list[str]],
    draft: Sequence[float],
) -> list[list[str]]:
    """Add the list's habits in the draft: how often its other lines with a trait start an entry."""
    starts: dict[tuple[str, str], float] = defaultdict(float)
    counts: dict[tuple[str, str], int] = defaultdict(int)
    for trait, chance in zip(traits, draft, strict=True):
        for pair in trait.items():
            starts[pair] += chance
            counts[pair] += 1
    rows = []
    wholes = zip(_alphabetical(lines, draft), _years(cues, draft), strict=True)
    for row, trait, chance, whole in zip(drafted, traits, draft, wholes, strict=True):
        habits = list(whole)
        for pair in trait.items():
            others = counts[pair] - 1
            if others and pair[1] != "top":
                share = (starts[pair] - chance + 0.2) / (others + 0.5)
                habits.append(f"habit:{pair[0]}:{bisect((0.02, 0.07, 0.2, 0.5, 0.8, 0.92, 0.97), share)}")
        rows.append(row + habits)
    return rows


def _first_lines_stand_out(cues: Sequence[Cues], traits: Sequence[Traits]) -> str:
    """Whether entries hang, or have their first line indented as paragraphs do."""
    votes = 0.0
    for index, trait in enumerate(traits):
        sign = {"edge": 1, "indent": -1}.get(trait["level"], 0)
        starts = 2 * (not index) + (trait["room"] == "much") + (trait["ends"] in _CLOSING) / 2
        votes += sign * (
            starts - (trait["opens"] in ("lower", "digit", "kana") or trait["ends"] in ("hyphen", "comma"))
        )
    return "hanging" if votes >= 0 else "paragraph"


def _alphabetical(lines: Sequence[Line], draft: Sequence[float]) -> list[str]:
    """Whether each line would fit between the entries around it, if the list is sorted."""
    keys = [
        unicodedata.normalize("NFKD", line.text[:3]).encode("ascii", "ignore").lower()[:2] for line in lines
    ]
    starts = [index for index, chance in enumerate(draft) if chance > 0.5 and keys[index].isalpha()]
    rising = sum(keys[a] <= keys[b] for a, b in zip(starts, starts[1:], strict=False))
    if len(starts) < 5 or rising < 0.85 * (len(starts) - 1):
        return ["unsorted"] * len(lines)
    fits = []
    for index, key in enumerate(keys):
        before, after = bisect(starts, index - 1) - 1, bisect(starts, index)
        low = keys[starts[before]] if before >= 0 else b""
        high = keys[starts[after]] if after < len(starts) else b"~"
        fits.append(f"sorted:{low <= key <= high}" if key.isalpha() and low <= high else "sorted:unknown")
    return fits


def _years(cues: Sequence[Cues], draft: Sequence[float]) -> list[str]:
    """Whether a break before each line would leave a year in the entry on either side, as most have."""
    dated = list(accumulate(("year" in cue.content for cue in cues), initial=0))
    starts = [0, *(index for index, chance in enumerate(draft) if index and chance > 0.5), len(cues)]
    usual = sum(dated[b] > dated[a] for a, b in pairwise(starts)) > 0.75 * (len(starts) - 1)
    sides = []
    for index in range(len(cues)):
        before, after = starts[max(bisect(starts, index - 1) - 1, 0)], starts[bisect(starts, index)]
        sides.append(f"years:{usual}:{dated[index] > dated[before]}:{dated[after] > dated[index]}")
    return sides
