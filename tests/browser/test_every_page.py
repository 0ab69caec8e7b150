"""Every page passes axe-core, and fits the screen at 200% zoom."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.steps import clear_labels, decide, press, review, select

ZOOMED = {"width": 640, "height": 400}
TEXTS = [f"Tarrow, I. (201{n}). Counting, part {n}. Shelf Studies, {n}(2), 14-#." for n in range(1, 4)]
PATHS = ["/", "/documents/paste/", "/review/", "/review/documents/", "/decisions/", "/export/", "/threshold/"]
PATHS += [
    "/users/",
    "/users/2/",
    "/account/",
    "/search/?q=a",
    "/search/?q=zzz",
    "/sign-in/",
    "/setup/used/",
    "/none/",
]


def faults(page):
    found = Axe().run(page).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    named = [(page.url, each["id"], [node["html"][:200] for node in each["nodes"][:3]]) for each in serious]
    too_wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return named + [(page.url, "scrolls sideways")] * too_wide


@pytest.mark.parametrize(
    "options",
    [{}, {"locale": "ja", "color_scheme": "dark", "viewport": ZOOMED}],
    ids=["english", "japanese-dark-zoomed"],
)
def test_no_serious_finding(aoi, new_page, served, paste, options):
    document = paste(*TEXTS)
    aoi.goto("/")
    aoi.get_by_role("button", name="Try the samples").click()
    expect(aoi.locator("tr[data-status=done]", has_text="sample-")).to_have_count(2)
    sample = aoi.locator("tr", has_text="sample-japanese").locator("a.name").get_attribute("href")

    page = new_page(storage_state=served.cookies["aoi"], base_url=served.url, **options)
    review(page, sample.split("/")[-2], 5)
    found = faults(page)
    for keys in ("?", 'Escape "', "Escape #"):
        press(page, keys)
        found += faults(page)
    review(page, document, 1)
    history = page.url.partition("?")[0] + "history/"
    clear_labels(page)
    select(page, "Shelf Studies")
    press(page, "s")
    decide(page)
    together = page.locator("#offer a").get_attribute("href")
    found += faults(page)
    for path in [
        *PATHS,
        sample,
        f"{sample}add/",
        f"{sample}remove/",
        history,
        together,
        "/review/start/?batch=999",
    ]:
        page.goto(path)
        found += faults(page)
    page.goto("/")
    expect(page.locator("#samples")).to_have_text("サンプルを削除" if options else "Remove the samples")
    page.locator("#samples").click()
    expect(page.locator("tr", has_text="sample-")).to_have_count(0)
    assert found == []
