"""From a PDF to a corrected record, with a real browser, server, worker and the shipped models."""

import json

from playwright.sync_api import expect

from tests.browser.steps import (
    clear_labels,
    create_admin,
    decide,
    downloaded,
    drag,
    fields,
    press,
    set_threshold,
)
from tests.stacks import SAMPLES

DROP = """files => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.querySelector(".drop").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def test_upload_correct_and_export(page, library):
    create_admin(page, library.serve())
    page.evaluate(
        DROP, [["english.pdf", list(SAMPLES[0].read_bytes())], ["letter.pdf", list(b"Dear reader")]]
    )
    expect(page.locator("tr[data-status=failed]")).to_contain_text("The file is not a PDF.")
    expect(page.locator("tr[data-status=done]")).to_contain_text("english.pdf")
    page.locator("input[type=file]").set_input_files(SAMPLES)
    expect(page.locator("#outcomes")).to_contain_text("Already in the library: english.pdf")
    expect(page.locator("tr[data-status=done]")).to_have_count(2)

    set_threshold(page, 1)  # flags all, whichever the model doubts
    page.get_by_role("link", name="Review").click()
    page.get_by_role("link", name="How far do borrowers read?").click()
    clear_labels(page)
    text = page.locator(".editor").text_content()
    drag(page, text.index("borrowers") + 2, text.index("read?") + 1)  # snaps to whole words
    press(page, "t")
    drag(page, text.index("2016"), text.index("2016"))
    page.get_by_role("button", name="Y Year").click()
    assert fields(page) == [("year", "2016"), ("title", "borrowers read?")]
    expect(page.locator("#record").get_by_label("Title")).to_have_value("borrowers read?")
    reviewed = page.url
    decide(page)
    expect(page).not_to_have_url(reviewed)
    expect(page.locator(".editor")).to_be_focused()
    assert page.locator(".editor").text_content() not in {text, ""}

    page.get_by_role("link", name="Export", exact=True).click()
    expect(page.locator("#references")).to_contain_text("references are held back")
    records = json.loads(downloaded(page, page.locator("#references").get_by_role("link", name="CSL-JSON")))
    assert [(each["title"], each["issued"]) for each in records] == [
        ("borrowers read?", {"date-parts": [[2016]]})
    ]
    training = downloaded(page, page.locator("#training").get_by_role("link"))
    row = json.loads(training)
    assert [(label, row["text"][start:end]) for start, end, label in row["spans"]] == [
        ("year", "2016"),
        ("title", "borrowers read?"),
    ]
    assert library.run("export", "--format", "training").stdout == training
    assert "borrowers read?" in library.run("export", "--format", "marcxml").stdout
