from django.utils.translation import ngettext

from annotation.selectors.releasable import Tally


def left_out(tally: Tally, what: str) -> list[str]:
    """A sentence for each thing that an export lacks."""
    held, unchecked, unread = tally.held, tally.unchecked_documents, tally.unread_documents
    sentences = []
    if held and what == "papers":
        sentence = ngettext(
            "%d paper is held back until its document is checked.",
            "%d papers are held back until their documents are checked.",
            held,
        )
        sentences.append(sentence % held)
    elif held:
        sentence = ngettext(
            "%d reference is held back until it is reviewed.",
            "%d references are held back until they are reviewed.",
            held,
        )
        sentences.append(sentence % held)
    if unchecked and what != "papers":
        sentence = ngettext(
            "%d document waits for a check, so its list may be incomplete.",
            "%d documents wait for a check, so their lists may be incomplete.",
            unchecked,
        )
        sentences.append(sentence % unchecked)
    if unread:
        sentence = ngettext(
            "%d document is left out because it failed or is still being read.",
            "%d documents are left out because they failed or are still being read.",
            unread,
        )
        sentences.append(sentence % unread)
    return sentences
