"""No edit is lost unasked."""

from playwright.sync_api import expect
from support import Workbench, expect_view, find

PLURALS = "lemma,sg,pl\ncat,cat,cats\ndog,dog,dogs\n"
EDIT = "% my own remark"


def edited(bench: Workbench) -> None:
    bench.open({"t.csv": PLURALS})
    bench.append(EDIT)


def settle(bench: Workbench) -> None:
    """By the time that an edit has been checked, it has been stored."""
    expect(bench.page.locator(".problems")).to_have_attribute("aria-busy", "false")


def test_work_and_place_survive_a_reload(bench):
    edited(bench)
    bench.tab("Gloss")
    bench.page.get_by_label("Text", exact=True).fill("cats and dogs")
    bench.tab("Grammar")
    find(bench.page, "dogs")
    settle(bench)
    bench.page.reload()
    expect(bench.page.locator("td [aria-current] .form")).to_have_text("dogs")
    expect(bench.verdict).to_have_text("4 facts checked: none fails")
    bench.tab("Gloss")
    expect(bench.page.get_by_label("Text", exact=True)).to_have_value("cats and dogs")
    assert bench.theory().endswith(EDIT)


def test_opening_something_else_keeps_the_edits(bench):
    edited(bench)
    bench.tab("Open")
    bench.open({"t.csv": PLURALS + "hen,hen,hens\n"})
    expect(bench.notices.last).to_contain_text("your edits to t.csv are kept")
    bench.tab("Open")
    bench.page.locator(".stored li", has_text="edited").locator(".open").click()
    expect_view(bench.page, "Classes")
    assert bench.theory().endswith(EDIT)


def test_a_new_induction_asks_before_it_replaces_edits_and_can_be_undone(bench):
    edited(bench)
    bench.tab("Table")
    bench.page.get_by_label("What pl holds").select_option("Attributes")
    bench.press("Induce again")
    bench.press("Cancel")
    assert bench.theory().endswith(EDIT)
    bench.tab("Table")
    bench.press("Induce again")
    bench.press("Replace it")
    expect_view(bench.page, "Classes")
    assert EDIT not in bench.theory()
    bench.editor.press("Control+z")
    assert bench.theory().endswith(EDIT)


def test_a_theory_that_was_written_by_hand_is_not_replaced_unasked(bench):
    bench.open({"t.dtr": "Cat: <sg> == cat.", "t.csv": PLURALS})
    bench.tab("Table")
    bench.press("Induce a theory")
    bench.press("Cancel")
    assert bench.theory() == "Cat: <sg> == cat."


def test_a_file_that_cannot_be_read_does_not_replace_the_table(bench):
    bench.open({"t.csv": PLURALS})
    bench.tab("Table")
    bench.page.get_by_label("Replace the table").set_input_files(
        bench.write({"t.csv": b"\x1f\x8b"})
    )
    expect(bench.notices).to_contain_text(["t.csv is compressed"])
    bench.append(EDIT)
    settle(bench)
    expect(bench.verdict).to_have_text("4 facts checked: none fails")


def test_two_tabs_do_not_write_over_each_other(bench, context, site):
    edited(bench)
    settle(bench)
    other = Workbench(context.new_page(), bench.folder, bench.downloads)
    other.page.goto(site)
    other.press("t.csv")
    other.append(", from the second tab")
    settle(other)
    bench.page.bring_to_front()
    bench.append(", from the first tab")
    expect(bench.notices).to_contain_text(["now kept as a copy"])
    assert bench.theory().endswith(f"{EDIT}, from the first tab")
    bench.tab("Open")
    bench.press("t.csv")
    expect_view(bench.page, "Classes")
    assert bench.theory().endswith(f"{EDIT}, from the second tab")


def test_a_browser_that_cannot_store_says_so_and_asks(bench):
    bench.page.evaluate("() => { IDBObjectStore.prototype.put = () => { throw 'full' } }")
    edited(bench)
    expect(bench.page.get_by_role("alert")).to_contain_text("not storing your work")
    bench.tab("Open")
    bench.page.get_by_role("button", name="Latin nouns").click()
    bench.press("Cancel")
    assert bench.theory().endswith(EDIT)


def test_stored_work_can_be_deleted(bench):
    edited(bench)
    settle(bench)
    bench.tab("Open")
    bench.press("Delete t.csv")
    bench.press("Delete it")
    expect(bench.page.locator(".stored")).to_have_count(0)
    bench.page.reload()
    expect_view(bench.page, "From a table of forms to a grammar")
    expect(bench.page.locator(".stored")).to_have_count(0)
