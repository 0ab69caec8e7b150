"""What a person does in the browser."""

from pathlib import Path

from playwright.sync_api import expect

PASSWORD = "quiet reading room"


def create_admin(page, library):
    page.goto(library.setup_link)
    page.get_by_label("Username").fill("aoi")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.get_by_role("button", name="Create and sign in").click()
    expect(page.get_by_role("heading", name="Library")).to_be_visible()


def sign_in(page, library):
    page.goto(library.url)
    page.get_by_label("Username").fill("aoi")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("heading", name="Library")).to_be_visible()


def set_threshold(page, value):
    page.get_by_role("link", name="Threshold").click()
    page.get_by_label("Threshold, from 0 to 1").fill(str(value))
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("The threshold is saved")).to_be_visible()


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def drag(page, first, last):
    """From the character at one code point offset to that at another."""
    page.locator(f'[data-offset="{first}"]').hover()
    page.mouse.down()
    page.locator(f'[data-offset="{last}"]').hover()
    page.mouse.up()


def fields(page):
    """The labelled text in the editor, as it is on screen."""
    script = "all => all.map(field => [field.dataset.label, field.textContent])"
    return [tuple(field) for field in page.locator(".editor .field").evaluate_all(script)]


def clear_labels(page):
    expect(page.locator(".editor")).to_be_focused()
    press(page, "Home Shift+End Backspace")
    assert fields(page) == []


def downloaded(page, link):
    with page.expect_download() as download:
        link.click()
    return Path(download.value.path()).read_text()
