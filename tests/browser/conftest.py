from contextlib import ExitStack
from itertools import count

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.steps import FLAGS, PASSWORD, create_admin, set_threshold, sign_in
from tests.stacks import Library, require

PATIENCE_MS = 60_000
SCREEN = {"locale": "en-GB", "viewport": {"width": 1280, "height": 900}}
NUMBERS = count(101)


@pytest.fixture(scope="module")
def chromium():
    """Not for the whole session: Django refuses its database to a thread where Playwright's loop runs."""
    program = require("chromium")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def new_page(chromium):
    """Opens pages on which a script error, or anything that the security policy blocks, fails the test."""
    errors = []
    with ExitStack() as stack:

        def new_page(**options):
            context = stack.enter_context(chromium.new_context(**SCREEN | options))
            context.set_default_timeout(PATIENCE_MS)
            context.on("weberror", lambda error: errors.append(str(error.error)))
            context.on(
                "console", lambda message: "Security Policy" in message.text and errors.append(message.text)
            )
            return context.new_page()

        yield new_page
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="module")
def served(chromium, tmp_path_factory):
    """A running library with two people in it. It flags everything, whichever the model doubts."""
    with Library(tmp_path_factory.mktemp("review")) as library, chromium.new_context(**SCREEN) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        create_admin(page, library.serve())
        set_threshold(page, 1)
        page.get_by_role("link", name="Users").click()
        page.get_by_label("Username").fill("ren")
        page.get_by_label("Password", exact=True).fill(PASSWORD)
        page.get_by_label("Password confirmation").fill(PASSWORD)
        page.get_by_role("button", name="Add the user").click()
        expect(page.get_by_text("ren can now sign in")).to_be_visible()
        library.cookies = {"aoi": context.storage_state()}
        context.clear_cookies()
        sign_in(page, library, "ren")
        library.cookies["ren"] = context.storage_state()
        yield library


@pytest.fixture
def aoi(new_page, served):
    return new_page(storage_state=served.cookies["aoi"], base_url=served.url)


@pytest.fixture
def ren(new_page, served):
    return new_page(storage_state=served.cookies["ren"], base_url=served.url)


@pytest.fixture
def paste(aoi):
    """Adds a list, and returns its id. A # becomes a new number, so that no correction is copied in."""

    def paste(*texts):
        aoi.goto("/documents/paste/")
        number = str(next(NUMBERS))
        lines = (f"[{at}] {text.replace('#', number)}" for at, text in enumerate(texts, 1))
        aoi.get_by_label("References", exact=True).fill("\n".join(lines))
        aoi.get_by_role("button", name="Add the list").click()
        expect(aoi.locator(".references li")).to_have_count(len(texts))
        return int(aoi.url.split("/")[-2])

    return paste
