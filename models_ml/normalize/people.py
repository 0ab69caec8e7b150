"""Authors, editors, translators and other contributors."""

import re

from models_ml.normalize.draft import Draft, Field
from models_ml.normalize.hyphens import mend_hyphens
from models_ml.normalize.names.cues import without_cues
from models_ml.normalize.names.lists import read_names
from models_ml.normalize.names.person import Name
from models_ml.normalize.repeats import REPEAT_MARK, repeated_names
from models_ml.normalize.script import is_chinese

_ROLES = {"author": "author", "editor": "editor", "translator": "translator", "author_other": "contributor"}
# A split that is surer than this is not worth a librarian's glance.
_SURE = 0.97
_LIST_NUMBER = re.compile(r"^(?:\[\d+\]|\d+[.)] ) ?")
_ENDS_IN_INITIAL = re.compile(r"(?:\. ?-?|, |[a-zà-ÿ], \w+ |\..{1,18} )[^\W\d]$|\b[JS]r$")


def add_people(draft: Draft) -> None:
    chinese = None
    for field in draft.fields:
        role = _ROLES.get(field.label)
        if role is None:
            continue
        if chinese is None and not field.text.isascii() and max(field.text) > "\u3000":
            chinese = is_chinese(draft.text)
        names: list[Name] = []
        text = _LIST_NUMBER.sub("", field.text)
        if mark := REPEAT_MARK.match(text):
            # Only the first mark counts, so that a text full of them cannot multiply a long list.
            names += [] if role in draft.csl else repeated_names(draft, field)
            text = text[mark.end() :].lstrip(" .,;/")
        names += _read(draft, field, text, bool(chinese))
        if names:
            draft.csl.setdefault(role, []).extend(names)


def _read(draft: Draft, field: Field, text: str, chinese: bool) -> list[Name]:
    # A span ends before its last full stop, even an initial's.
    if draft.after(field, 1) == "." and _ENDS_IN_INITIAL.search(text[-24:]):
        text += "."
    text, remarks, shortened = without_cues(mend_hyphens(text), chinese)
    for remark in remarks:
        draft.note(field, remark)
    if not any(map(str.isalnum, text)):
        return []
    if shortened:
        draft.csl.setdefault("custom", {}).setdefault("et-al", []).append(_ROLES[field.label])
    names, clear, probability = read_names(text, chinese)
    if not clear:
        draft.doubt("name_list", field)
    if probability < _SURE:
        draft.doubt("name_split", field, max(probability, 0.01))
    return names
