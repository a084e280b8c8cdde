"""Browsers, and the two pages that they are given.

These tests need `chromium` and `firefox-esr` or `firefox` on the PATH, the site as `just site`
builds it, and a binary: `DATR`, or else target/debug/datr. `.ci/run web` provides all that.
"""

import functools
import http.server
import shutil
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Browser, BrowserContext, Page, expect, sync_playwright
from support import ROOT, Workbench, datr

# A busy machine may take long over what is quick elsewhere.
PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def downloads(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def browser(request: pytest.FixtureRequest, downloads: Path) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        if request.param == "chromium":
            yield playwright.chromium.launch(executable_path=shutil.which("chromium"))
        else:
            # This channel drives an ordinary Firefox, rather than Playwright's own build.
            program = shutil.which("firefox-esr") or shutil.which("firefox")
            yield playwright.firefox.launch(
                channel="moz-firefox", executable_path=program, downloads_path=downloads
            )


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@pytest.fixture(scope="session")
def site() -> Iterator[str]:
    """The workbench's address. It is below the server's root, as on GitHub Pages."""
    folder = ROOT / "crates/datr-web"
    assert (folder / "dist/index.html").exists(), "the site is not built; run `just site`"
    handler = functools.partial(QuietHandler, directory=str(folder))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/dist/"
        server.shutdown()


@pytest.fixture
def requests() -> list[str]:
    return []


@pytest.fixture
def context(browser: Browser, requests: list[str]) -> Iterator[BrowserContext]:
    """A fresh profile, in which no page may raise an error."""
    context = browser.new_context(viewport={"width": 1440, "height": 900})
    context.set_default_timeout(PATIENCE_MS)
    faults: list[object] = []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda said: said.type == "error" and faults.append(said.text))
    context.on("request", lambda request: requests.append(request.url))
    yield context
    context.close()
    assert faults == []


@pytest.fixture
def open_report(
    context: BrowserContext, requests: list[str], tmp_path: Path
) -> Iterator[Callable[[str], Page]]:
    """Opens the page that `datr graph` writes for a theory. It must load nothing else."""
    page, report = context.new_page(), tmp_path / "report.html"

    def open_theory(theory: str) -> Page:
        (tmp_path / "t.dtr").write_text(theory, encoding="utf-8")
        datr("graph", "t.dtr", "-o", report, cwd=tmp_path)
        page.goto(report.as_uri())
        return page

    yield open_theory
    assert {url.partition("#")[0] for url in requests} <= {report.as_uri()}


@pytest.fixture
def bench(
    context: BrowserContext, requests: list[str], site: str, tmp_path: Path, downloads: Path
) -> Iterator[Workbench]:
    """The workbench at its first view. It must ask nothing of any other host."""
    page = context.new_page()
    page.goto(site)
    yield Workbench(page, tmp_path, downloads)
    assert [url for url in requests if not url.startswith((site, "blob:", "data:", "about:"))] == []
