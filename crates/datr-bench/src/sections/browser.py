"""Times the workbench in Chromium: `browser.py SITE [TABLE FORM]`. Prints one JSON object."""

import functools
import gzip
import http.server
import json
import shutil
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

LONGEST_TASK = """window.longest = 0;
new PerformanceObserver((list) => {
    for (const task of list.getEntries()) longest = Math.max(longest, task.duration);
}).observe({ entryTypes: ["longtask"] });"""


def timed(page: Page, start: Callable[[], None], selector: str) -> float:
    """From `start` until the page has an element that matches `selector`."""
    begun = time.perf_counter()
    start()
    page.wait_for_function("it => !!document.querySelector(it)", arg=selector, polling=10)
    return time.perf_counter() - begun


def tab(page: Page, name: str) -> None:
    page.locator(f'.masthead a[href="#{name}"]').click()


def first_visit(page: Page, site: Path) -> dict[str, float]:
    def fetched() -> int:
        names = page.evaluate("performance.getEntriesByType('resource').map((it) => it.name)")
        files = {site / "assets" / Path(name).name for name in names} | {site / "index.html"}
        return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)

    first = fetched()
    latin = timed(page, page.locator(".examples button").first.click, ".app:has(.sound) .tree")
    return {"first": first, "all": fetched(), "latin": latin}


def table(page: Page, file: str, form: str) -> dict[str, float]:
    def enter(label: str, text: str) -> None:
        page.locator(f'input[aria-label="{label}"]').fill(text)
        page.keyboard.press("Enter")

    def edit() -> None:
        page.locator(".cm-content").press("Control+End")
        page.keyboard.insert_text("Added: <> == MISSING.")

    chooser = page.locator(".start input")
    times = {"induce": timed(page, lambda: chooser.set_input_files(file), ".notices .summary")}
    times["show"] = timed(page, lambda: None, ".app:has(.sound) .tree")
    times["audit"] = timed(page, lambda: tab(page, "audit"), "#audit-panel .said")
    times["describe"] = timed(page, lambda: tab(page, "describe"), "#describe-panel iframe")
    tab(page, "ask")
    times["lookup"] = timed(page, lambda: enter("Forms", form), "#ask-panel td")
    tab(page, "add")
    times["guess"] = timed(page, lambda: enter("Lemma", form), ".guesses")
    times["edit"] = timed(page, edit, ".problems pre")
    return {**times, "longest": page.evaluate("longest") / 1000}


site, *job = sys.argv[1:]
handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=site)
server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
threading.Thread(target=server.serve_forever, daemon=True).start()
with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    # The page's own policy would forbid the script that polls it.
    page = browser.new_page(viewport={"width": 1440, "height": 900}, bypass_csp=True)
    page.set_default_timeout(170_000)
    page.add_init_script(LONGEST_TASK)
    page.goto(f"http://127.0.0.1:{server.server_port}/")
    # A new browser is busy with itself for a while.
    page.wait_for_timeout(2000)
    print(json.dumps(table(page, *job) if job else first_visit(page, Path(site))))
