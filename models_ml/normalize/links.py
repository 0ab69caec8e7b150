"""DOIs and URLs, either of which may hold the other."""

import re
from urllib.parse import unquote

from models_ml.normalize.characters import clean, narrow
from models_ml.normalize.draft import Draft, Field

_DOI = re.compile(r"(?<![\d.])10\.\d{4,9}(?:\.\d{1,4})?/\S+")
_RESOLVER = re.compile(r"(?i)(?:https?://)?(?:dx\.|www\.)?doi\.org/(?:doi:)?10\.")
# Publishers' addresses end the DOI with a query or the name of a view.
_VIEW = re.compile(
    r"[?#&].*|(?:/(?:full|abstract|pdf|epdf|meta|html|fulltext\.html|summary)|\.pdf|\.full|/)$"
)
_START = re.compile(r"(?i)(?:https?|ftp) ?: ?/|www\.")
_HOST = re.compile(r"(?i)(?:[a-z]+://)?[\w-]+(?:\.[\w-]+)+(?:[:/?#]|$)")
_OPENERS = {")": "(", "]": "[", ">": "<", "}": "{"}


def add_links(draft: Draft) -> None:
    # An address that a line break cut into two spans is one address.
    links: list[list[Field]] = []
    for field in draft.fields:
        if field.label in ("doi", "url"):
            last = links[-1][-1] if links else None
            near = last and last.label == field.label and field.start - last.end <= 3
            if near and not _START.search(field.text) and not _DOI.match(field.text):
                links[-1].append(field)
            else:
                links.append([field])
    for pieces in links:
        field = pieces[0]
        if len(pieces) > 1:
            end = pieces[-1].end
            field = field._replace(end=end, text=clean(draft.text[field.start : end]))
        add_link(draft, field)


def add_link(draft: Draft, field: Field) -> None:
    text = _mended(field.text)
    start = _START.search(text)
    address = text[start.start() :] if start else text
    doi = _DOI.search(unquote(text) if "%" in text else text)
    if doi and (not start or _RESOLVER.match(unquote(address))):
        if not draft.put("DOI", doi[0], field) and draft.csl["DOI"].lower() != doi[0].lower():
            draft.doubt("doi", field)
    elif start or (field.label == "url" and _HOST.match(address)):
        # A span ends before its last punctuation mark, but this one belongs to the address.
        if draft.after(field, 1) == "/" and not address.endswith("/"):
            address += "/"
        draft.put("URL", address, field)
        if not _HOST.match(address):
            draft.doubt("url", field)
        names_a_doi = field.label == "doi" or ("doi" in address.lower() and not draft.labelled("doi"))
        if doi and names_a_doi and (own := _DOI.match(_VIEW.sub("", doi[0]))):
            draft.csl.setdefault("DOI", own[0])
    else:
        draft.note(field)
        draft.doubt("url" if field.label == "url" else "doi", field)


def _mended(text: str) -> str:
    text = text.replace(" ", "").replace("\\_", "_")
    if not text.isascii():
        text = re.sub("[‒–—−]", "-", narrow(re.sub("[˜∼〜]", "~", text))).replace("⁄", "/")
    text = text.lstrip("<([{\"“'〈⟨")
    for _ in range(3):
        text = text.rstrip(".,;:\"”'’。、〉⟩")
        last = text[-1:]
        if last not in _OPENERS or text.count(last) <= text.count(_OPENERS[last]):
            break
        text = text[:-1]
    return text
