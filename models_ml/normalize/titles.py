"""The title of the work."""

import re
from collections.abc import Sequence

from models_ml.normalize.characters import clean
from models_ml.normalize.draft import Draft, Field
from models_ml.normalize.edges import trim
from models_ml.normalize.genres import kind_named
from models_ml.normalize.hyphens import mend_hyphens
from models_ml.normalize.repeats import SAME_WORK

_BRACKETED = re.compile(r"(?<=.) ?\[([^\[\]]{3,30})\]?$")
_LEADING_RULE = re.compile(r"[—―_]{2,}[ .,:]*")


def add_title(draft: Draft) -> None:
    for field in joined(draft, draft.labelled("title")):
        text = field.text
        if SAME_WORK.fullmatch(text):
            continue
        if rule := _LEADING_RULE.match(text):
            text = text[rule.end() :]
        label = _BRACKETED.search(text, max(0, len(text) - 34)) if "[" in text else None
        if label and label[1].count(" ") <= 2 and kind_named(label[1]):
            draft.put("genre", label[1], field)
            text = trim(text[: label.start()])
        if not draft.put("title", mend_hyphens(text), field):
            draft.doubt("two_titles", field)


def joined(draft: Draft, fields: Sequence[Field], widest_gap: int = 0) -> Sequence[Field]:
    """Joins the fields that only punctuation parts, or at most `widest_gap` characters of anything."""
    if len(fields) < 2:
        return fields
    runs = [[fields[0]]]
    for field in fields[1:]:
        gap = draft.text[runs[-1][-1].end : field.start]
        if len(gap) <= widest_gap or not any(map(str.isalnum, gap)):
            runs[-1].append(field)
        else:
            runs.append([field])
    return [run[0] if len(run) == 1 else _whole(draft, run[0], run[-1]) for run in runs]


def _whole(draft: Draft, first: Field, last: Field) -> Field:
    text = draft.text[first.start : last.end]
    for opener, closer in ("()", "（）", "[]", "「」", "『』", "“”"):
        if text.rfind(opener) > text.rfind(closer) and draft.after(last, 1) == closer:
            text += closer
        if draft.before(first, 1) == opener and closer in text.partition(opener)[0]:
            text = opener + text
    return Field(first.start, last.end, first.label, trim(clean(text)))
