import pytest
from playwright.sync_api import expect, sync_playwright

from tests.stacks import require

FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PATIENCE_MS = 60_000


@pytest.fixture(scope="module")
def chromium():
    """Not for the whole session: Django refuses its database to a thread where Playwright's loop runs."""
    program = require("chromium")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def page(chromium):
    """A page on which a script error, or anything that the security policy blocks, fails the test."""
    with chromium.new_context(locale="en-GB", viewport={"width": 1280, "height": 900}) as context:
        context.set_default_timeout(PATIENCE_MS)
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda message: "Security Policy" in message.text and errors.append(message.text))
        yield page
        assert errors == []
