"""The page that `datr graph` writes, driven in Chromium.

Needs pytest, playwright, `chromium` on the PATH, and a built binary: `DATR`, or else
target/debug/datr.
"""

import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Browser, Page, expect, sync_playwright

ROOT = Path(__file__).parents[2]
DATR = os.environ.get("DATR", str(ROOT / "target/debug/datr"))

NOUNS = """
#show <sg> <pl> <dat pl>.
#hide NOUN EN ER.
NOUN: <sg> == "<root>" <pl> == "<root>" e <dat pl> == "<pl>" n.
EN: <> == NOUN <pl> == "<root>" en <dat pl> == "<pl>".
ER: <> == NOUN <pl> == "<root>" er.
Tag: <> == NOUN <root> == 'Tag'.
Bär: <> == EN <root> == 'Bär'.
Kind: <> == ER <root> == 'Kind'.
Wort: <> == ER <root> == 'Wort' <pl> == 'Wörter' | 'Worte'.
"""

Open = Callable[[str], Page]


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def open_report(browser: Browser, tmp_path: Path) -> Iterator[Open]:
    """Opens a theory's page, which must raise no error and load nothing else."""
    page = browser.new_page()
    report = tmp_path / "report.html"
    faults: list[object] = []
    requests: list[str] = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: requests.append(request.url))

    def open_theory(theory: str) -> Page:
        subprocess.run([DATR, "graph", "-", "-o", report], input=theory.encode(), check=True)
        page.goto(report.as_uri())
        return page

    yield open_theory
    page.close()
    assert faults == []
    assert requests == [report.as_uri()]


def expect_view(page: Page, heading: str) -> None:
    expect(page.get_by_role("heading", level=1)).to_have_text(heading)


def paradigm(page: Page) -> list[list[str]]:
    rows = page.locator("tbody tr").all()
    return [row.locator("th, td").all_text_contents()[:3] for row in rows]


def test_a_class_tells_inherited_cells_from_overridden_ones(open_report: Open) -> None:
    page = open_report(NOUNS)
    expect(page.locator("#counts")).to_have_text("4 lexemes in 3 classes.")
    page.locator("#picture a", has_text="Kind").click()
    expect_view(page, "ER")
    expect(page.locator("pre")).to_have_text('ER: <> == NOUN <pl> == "<root>" er.')
    expect(page.locator(".members a")).to_have_text(["Kind", "Wort"])
    assert paradigm(page) == [
        ["<sg>", "Kind", "inherited from NOUN"],
        ["<pl>", "Kinder", "overridden here"],
        ["<dat pl>", "Kindern", "inherited from NOUN, using this class"],
    ]
    page.go_back()
    expect_view(page, "Hierarchy")


def test_search_finds_lemmas_and_forms_without_case_or_accents(
    open_report: Open,
) -> None:
    page = open_report(NOUNS)
    found = page.locator(".results li > a")
    for text, lemmas in [
        ("Worte", ["Wort"]),
        ("baren", ["Bär"]),
        ("r", ["Bär", "Wort"]),
    ]:
        page.get_by_role("searchbox").fill(text)
        expect(found).to_have_text(lemmas)
    page.get_by_role("searchbox").fill("Tagen")
    expect(page.locator(".results code")).to_have_text("<dat pl>")
    page.get_by_role("searchbox").fill("xyz")
    expect(page.get_by_role("status")).to_have_text("No lemma or form matches.")


def test_the_keyboard_reaches_a_lexeme_and_its_class(open_report: Open) -> None:
    page = open_report(NOUNS)
    page.keyboard.type("/Wörter\n")
    expect_view(page, "Wort")
    assert paradigm(page)[:3] == [
        ["<sg>", "Wort", "inherited"],
        ["<pl>", "Wörter", "overridden here"],
        ["<pl>", "Worte", "overridden here"],
    ]
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect_view(page, "ER")
    page.get_by_role("button", name="Subclasses of NOUN").press("Enter")
    expect(page.locator("nav a")).to_have_text(["NOUN"])


def test_the_theme_follows_the_system_until_it_is_chosen(open_report: Open) -> None:
    page = open_report(NOUNS)
    light, dark = "rgb(251, 250, 247)", "rgb(21, 24, 29)"
    body = page.locator("body")
    expect(body).to_have_css("background-color", light)
    page.emulate_media(color_scheme="dark")
    expect(body).to_have_css("background-color", dark)
    expect(page.get_by_role("button", name="Dark")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Dark").click()
    expect(body).to_have_css("background-color", light)


@pytest.mark.parametrize(
    "atom",
    [
        "</script><i>",
        "<!--<script>",
        '"];',
        "=1+1",
        "{data}&amp;",
        "__proto__",
        "a/%b#",
    ],
)
def test_atoms_stay_text(open_report: Open, atom: str) -> None:
    name = "".join(c if c.isalnum() else f"\\{c}" for c in atom)
    page = open_report(
        f"""A: <> == a. B{name}: <'{atom}'> == A <sg> == '{atom}' s.
            W{name}: <> == B{name} <lemma> == '{atom}'."""
    )
    expect(page.locator("#picture .detail").last).to_have_text(atom)
    page.locator("#picture a").last.click()
    expect_view(page, f"B{atom}")
    page.get_by_role("searchbox").fill(f"{atom}s")
    page.keyboard.press("Enter")
    expect_view(page, atom)
    assert ["<sg>", f"{atom}s", "inherited"] in paradigm(page)
    expect(page.locator("i")).to_have_count(0)


def test_a_large_class_is_listed_a_page_at_a_time(open_report: Open) -> None:
    words = "".join(f"W{i}: <> == EN <root> == w{i}.\n" for i in range(90_000))
    page = open_report(NOUNS + words)
    page.get_by_role("navigation").get_by_role("link", name="EN", exact=True).click()
    expect(page.locator(".members li")).to_have_count(120)
    page.get_by_role("button", name="Show more").click()
    expect(page.locator(".members li")).to_have_count(240)
    page.get_by_role("searchbox").fill("w89999en")
    expect(page.locator(".results li > a")).to_have_text(["W89999"])


def test_a_cell_shows_the_sentence_that_says_most_about_it(open_report: Open) -> None:
    page = open_report(
        """#show <sg> <pl>. #hide NOUN EN.
           NOUN: <> == "<root>" "<end>" <end> == <end pl> == s.
           EN: <> == NOUN <end pl> == en.
           Ox: <> == EN <root> == ox.
           Child: <> == EN <root> == child <end pl> == ren."""
    )
    page.locator("nav a", has_text="EN").click()
    expect(page.locator("tr.overridden .rule")).to_have_text(["<end pl> == en"])
    page.get_by_role("link", name="Child").click()
    expect(page.locator("tr.overridden .form")).to_have_text(["children"])
