"""Keys per correction on the flagged dev references, and the time from Enter to the next reference.

It needs Chromium and the dev extra. tests/browser/librarian.py describes the simulated librarian.
"""

import argparse
import json
import os
import shutil
import statistics
import time
from math import ceil
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from playwright.sync_api import Page, sync_playwright

from bibweb.library import run_command
from models_ml.evaluation.references import dev_sets
from models_ml.evaluation.words import is_right
from tests.browser.steps import FLAGS, create_admin, press, set_threshold
from tests.stacks import Library

# From the key's own timestamp until the next reference and its page's picture have been painted.
STOPWATCH = """() => {
    const stage = document.querySelector("#stage");
    let pressedAt;
    window.lap = Promise.withResolvers();
    addEventListener("keydown", (event) => (pressedAt = event.timeStamp), true);
    new MutationObserver(async () => {
        if (!stage.querySelector(".editor")) return;
        await Promise.all([...stage.querySelectorAll("image")].map((image) => image.decode()));
        requestAnimationFrame(() => setTimeout(() => window.lap.resolve(performance.now() - pressedAt)));
    }).observe(stage, { childList: true });
}"""
LAP = "async () => [await window.lap.promise, (window.lap = Promise.withResolvers())][0]"
READING_SECONDS = 1.0  # each reference is on screen this long, which is quicker than a person reads one


class Case(NamedTuple):
    dev_set: str
    pk: int
    text: str
    gold: list[Any]
    keys: list[str] | None


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[ceil(share * len(values)) - 1]


def simulate(data: Path) -> tuple[list[Case], dict[str, int]]:
    """Tags each dev set as one document. Returns the wrong flagged ones, and how many are flagged."""
    from annotation.models import Batch, Document
    from annotation.selectors.current import previous_record, spans_of
    from annotation.selectors.queue import Part, queue
    from annotation.selectors.threshold import current_threshold
    from annotation.services.listing import store_list
    from annotation.services.tagging import tag_document
    from models_ml.documents import FoundReference
    from tests.browser.librarian import mend

    cases, flagged = [], {}
    for name, rows in dev_sets(data).items():
        gold = {row["text"]: row["spans"] for row in rows}
        document = Document.objects.create(
            batch=Batch.objects.create(), name=name, kind="text", sha256=name, state="segmented"
        )
        store_list(document, [FoundReference(text, (), 1) for text in gold])
        tag_document(document.pk)
        waiting = queue(current_threshold(), Part(document=document.pk)).select_related("prediction")
        flagged[name] = len(waiting)
        for each in waiting:
            if not is_right(each.text, gold[each.text], spans_of(each)):
                keys = mend(each.text, gold[each.text], spans_of(each), previous_record(each))
                cases.append(Case(name, each.pk, each.text, gold[each.text], keys))
    return cases, flagged


def replay(page: Page, library: Library, cases: list[Case]) -> int:
    """Presses each case's keys in the browser. Returns how many were not saved with the right labels."""
    for case in cases:
        page.goto(f"{library.url}/references/{case.pk}/")
        press(page, " ".join((case.keys or [])[:-1]))
        with page.expect_response(lambda response: "/decide/" in response.url):
            page.keyboard.press("Enter")
    rows = map(json.loads, library.run("export", "--format=training").stdout.splitlines())
    saved = {row["text"]: row["spans"] for row in rows}
    failed = [case for case in cases if not is_right(case.text, case.gold, saved.get(case.text, []))]
    for case in failed:
        print("Did not replay:", case.keys, case.text)
    return len(failed)


def next_item_ms(page: Page, library: Library, pdfs: list[Path], items: int) -> list[float]:
    """On real papers, whose pages are drawn as they are first needed."""
    from annotation.models import Batch

    library.run("import", "--wait", *pdfs)
    set_threshold(page, 1)
    page.goto(f"{library.url}/review/start/?batch={Batch.objects.latest('pk').pk}")
    page.wait_for_selector("[data-ahead=true]")
    page.evaluate(STOPWATCH)
    laps = []
    for _ in range(items):
        time.sleep(READING_SECONDS)
        page.keyboard.press("Enter")
        laps.append(page.evaluate(LAP))
    return laps


def report(cases: list[Case], flagged: dict[str, int]) -> dict[str, float]:
    from tests.browser.librarian import presses

    print(f"{'dev set':<10}{'flagged':>8}{'wrong':>7}{'median':>8}{'90th':>6}{'most':>6}{'unmendable':>12}")
    for name, count in (flagged | {"all": sum(flagged.values())}).items():
        own = [case for case in cases if name in (case.dev_set, "all")]
        keys = [presses(case.keys) for case in own if case.keys] or [0]
        median, high, lost = (
            statistics.median(keys),
            percentile(keys, 0.9),
            sum(not case.keys for case in own),
        )
        print(f"{name:<10}{count:>8}{len(own):>7}{median:>8g}{high:>6}{max(keys):>6}{lost:>12}")
    return {"keys_per_correction": median, "keys_per_correction_p90": high, "unmendable": lost}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--replay", type=int, default=40, help="sequences to replay (%(default)s)")
    parser.add_argument("--items", type=int, default=80, help="references to time (%(default)s)")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder, Library(Path(folder)) as library:
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
            library.environment.pop(name, None)
        os.environ["BIBWEB_DATA_DIR"] = library.environment["BIBWEB_DATA_DIR"]
        os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright runs an event loop in this thread
        run_command("migrate", ["--verbosity=0"])
        cases, flagged = simulate(arguments.data)
        figures = report(cases, flagged)
        # The longest are the likeliest to go astray, so a quarter of the sample is those.
        mended = sorted((case for case in cases if case.keys), key=lambda case: -len(case.keys or []))
        longest, rest = mended[: arguments.replay // 4], mended[arguments.replay // 4 :]
        sample = longest + Random(0).sample(rest, min(arguments.replay - len(longest), len(rest)))
        pdfs = Random(0).sample(sorted(arguments.data.resolve().glob("papers/dev/**/*.pdf")), 8)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
            page = browser.new_page(locale="en-GB", viewport={"width": 1366, "height": 820})
            create_admin(page, library.serve())
            failures = replay(page, library, sample)
            laps = next_item_ms(page, library, pdfs, arguments.items)
    print(f"replayed in the browser: {len(sample)}, of which {failures} failed")
    print(
        f"next reference, {len(laps)} times: median {statistics.median(laps):.0f} ms, most {max(laps):.0f} ms"
    )
    figures |= {
        "replayed": len(sample),
        "replay_failures": failures,
        "next_item_ms": round(percentile(laps, 0.95), 1),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
