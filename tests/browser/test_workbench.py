"""Bringing data to the workbench, editing the theory, and asking it things."""

import gzip
import os
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import LATIN, ROOT, cell, expect_view, find

PLURALS = "lemma,sg,pl\ncat,cat,cats\ndog,dog,dogs\nhen,hen,hens\nox,ox,oxen\n"
DATA = os.environ.get("DATR_DATA")


def test_the_first_view_is_small(bench, requests, site):
    expect_view(bench.page, "From a table of forms to a grammar")
    bench.page.wait_for_timeout(500)
    folder = ROOT / "crates/datr-web/dist"
    files = {folder / (url.removeprefix(site) or "index.html") for url in requests}
    assert any(file.suffix == ".js" for file in files)
    assert sum(len(gzip.compress(file.read_bytes())) for file in files) < 2_000_000


@pytest.mark.parametrize(
    "table",
    ["latin-nouns.csv", "latin-nouns.xlsx", "grammars/turkish.csv", "german-nouns.dtr"],
)
def test_induction_gives_the_bytes_and_the_words_of_the_command(bench, table):
    name = Path(table).name
    bench.open({name: ROOT / "fixtures" / table})
    command = bench.datr("induce", name)
    expect(bench.notices).to_have_text(command.stderr.splitlines())
    assert bench.theory() == command.stdout


@pytest.mark.skipif(not DATA, reason="needs DATR_DATA")
def test_a_large_table_can_be_stopped_and_then_gives_the_same_bytes(bench):
    bench.choose({"isl.tsv": Path(DATA) / "unimorph/isl.tsv"})
    expect(bench.page.locator(".running")).to_contain_text("searching for the grammar")
    # The page answers meanwhile.
    expect(bench.page.locator(".columns li")).to_have_count(3)
    bench.press("Stop")
    expect(bench.notices).to_have_text(["note: stopped"])
    bench.press("Induce a theory")
    expect(bench.verdict).to_contain_text("none fails", timeout=300_000)
    assert bench.theory() == bench.datr("induce", "isl.tsv").stdout


def test_every_example_opens_without_a_fault(bench):
    examples = bench.page.locator(".examples b")
    expect(examples).to_have_count(6)
    for title in examples.all_inner_texts():
        bench.example(title)
        expect(bench.page.locator(".verdict.sound")).to_be_visible()
        bench.tab("Open")


def test_the_latin_example_has_the_theory_that_its_table_gives(bench):
    bench.example("Latin nouns")
    assert bench.theory() == bench.datr("induce", LATIN).stdout


def test_a_table_can_be_pasted_or_dropped(bench):
    bench.page.get_by_label("Paste a table or a theory").fill(PLURALS.replace(",", "\t"))
    bench.press("Use this text")
    expect(bench.verdict).to_have_text("8 facts checked: none fails")
    bench.editor.evaluate(
        """(editor, text) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "more.csv"));
            editor.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        PLURALS + "pig,pig,pigs\n",
    )
    expect(bench.verdict).to_have_text("10 facts checked: none fails")


def test_a_column_can_be_corrected(bench):
    bench.open({"t.csv": "word,Latin,sg,pl\ndoor,iānua,iānua,iānuae\nwater,aqua,aqua,aquae\n"})
    bench.tab("Table")
    expect(bench.page.get_by_label("What word holds")).to_have_value("Lemmas")
    bench.page.get_by_label("What Latin holds").select_option("Lemmas")
    expect(bench.page.get_by_label("What word holds")).to_have_value("Attributes")
    expect(bench.editor).to_contain_text("Aqua:")
    assert bench.theory() == bench.datr("induce", "t.csv", "--lemmas", "Latin").stdout


def test_an_error_reads_as_on_the_command_line_and_its_option_is_at_hand(bench):
    bench.choose({"t.csv": PLURALS.replace("hen", "bär").encode("latin1")})
    expect(bench.notices).to_have_text([bench.datr("induce", "t.csv").stderr])
    bench.page.get_by_label("--encoding").select_option("latin1")
    expect(bench.editor).to_contain_text("Bär:")


def test_a_theory_finds_the_files_that_it_loads(bench):
    words = "#load 'lib/classes'.\nCat: <> == NOUN <root> == cat."
    bench.open({"classes.dtr": 'NOUN: <pl> == "<root>" s.', "words.dtr": words})
    expect(bench.editor).to_contain_text("#load")
    find(bench.page, "cats")
    expect_view(bench.page, "Cat")


def test_diagnostics_come_as_the_user_types(bench):
    text = "Cat: <sg> == cat.\n"
    bench.open({"t.dtr": text})
    bench.append("Dog: <sg == dog.")
    expect(bench.page.locator(".cm-line:last-child .cm-lintPoint-error")).to_have_count(1)
    bench.write({"t.dtr": text + "Dog: <sg == dog."})
    expect(bench.page.locator(".problems pre")).to_have_text(bench.datr("check", "t.dtr").stdout)
    expect(bench.page.get_by_text("last version without errors")).to_be_visible()


def test_an_edit_marks_the_cells_that_no_longer_agree(bench):
    bench.example("Latin nouns")
    page = bench.page
    find(page, "rosārum")
    page.get_by_role("button", name="Edit CLASS_a_ae:<ending pl gen>").click()
    expect(bench.editor).to_be_focused()
    page.keyboard.type("<ending pl gen> == um")
    expect(bench.verdict).to_have_text("516 facts checked: 7 inconsistent, 0 incomplete")
    expect(page.locator("td.wrong .form")).to_have_text(["rosum"])
    expect(cell(page, "pl gen").locator(".expected")).to_have_text("table: rosārum")
    page.locator(".problems a", has_text="Aqua").click()
    expect(page.locator("td.wrong [aria-current] .form")).to_have_text("aquum")


def test_the_editor_and_the_viewer_follow_each_other(bench):
    bench.example("Latin nouns")
    find(bench.page, "rēx")
    expect(bench.page.locator(".cm-activeLine")).to_have_text("Rēx:")
    bench.page.locator(".cm-line", has_text="<root> == serv").click()
    expect_view(bench.page, "servus")


def test_every_step_is_what_explain_prints(bench):
    bench.open({"t.dtr": ROOT / "theories/latin-nouns.dtr"})
    find(bench.page, "rēgum")
    bench.page.get_by_text("Every step", exact=True).click()
    printed = bench.datr("query", "t.dtr", "Rēx:<pl gen>", "--explain").stdout
    expect(bench.page.locator(".origin pre")).to_have_text(printed.split("\n\n", 1)[1])


def test_queries_and_look_ups(bench):
    bench.example("Latin nouns")
    bench.tab("Ask")
    bench.press("Ask")
    expect(bench.page.locator(".answers")).to_have_text("Rosa:<pl gen> = ros ārum.")
    bench.press("Look up")
    rows = bench.page.get_by_role("region", name="Look up").locator("tbody tr")
    expect(rows.nth(2).locator("td")).to_contain_text(["fābulārum", "fābula", "pl gen", "guess"])
    rows.get_by_role("link", name="pl abl").click()
    expect(bench.page).to_have_title("rosa <pl abl> · latin-nouns.csv · datr")


def test_an_answer_is_marked_once_the_theory_has_changed(bench):
    bench.open({"t.dtr": "Cat: <sg> == cat.\n"})
    bench.tab("Ask")
    bench.page.get_by_role("textbox", name="Query").fill("Cat")
    bench.press("Ask")
    expect(bench.page.locator(".answers")).to_have_text("Cat:<sg> = cat.")
    bench.append("Cat: <pl> == cats.")
    expect(bench.page.get_by_text("from before your last change")).to_be_visible()
    bench.press("Run again")
    expect(bench.page.locator(".answers")).to_contain_text("Cat:<pl> = cats.")


def test_a_new_table_is_not_read_in_the_encoding_of_the_last(bench):
    table = PLURALS.replace("hen", "bär")
    bench.choose({"t.csv": table.encode("latin1")})
    bench.page.get_by_label("--encoding").select_option("latin1")
    expect(bench.editor).to_contain_text("Bär:")
    new = bench.write({"u.csv": table + "föhn,föhn,föhns\n"})
    bench.page.get_by_label("Replace the table").set_input_files(new)
    expect(bench.verdict).to_have_text("10 facts checked: none fails")
    assert bench.theory() == bench.datr("induce", "u.csv").stdout


def test_right_to_left_atoms_keep_their_order_in_the_editor(bench):
    bench.open({"t.dtr": "Book: <pl> == ספר ים."})
    stem, ending = (atom.bounding_box() for atom in bench.editor.locator("bdi").all())
    assert stem["x"] < ending["x"]


def test_a_word_is_added_with_the_forms_that_the_user_corrected(bench):
    bench.example("Latin nouns")
    bench.tab("Add a word")
    bench.page.get_by_label("Lemma", exact=True).fill("currus")
    bench.press("Guess its forms")
    genitive = bench.page.locator(".guesses label", has_text="SG GEN").locator("input")
    genitive.fill("currūs")
    genitive.press("Tab")
    dative = bench.page.locator(".guesses label", has_text="SG DAT").locator("input")
    expect(dative).to_have_value("curruī")
    bench.press("Add currus to the theory")
    expect(bench.page.get_by_role("link", name="Find currus in the grammar")).to_be_visible()
    assert "Currus:\n    <> == CLASS_us_ūs\n    <root> == curr." in bench.theory()


def test_audit_gloss_and_describe(bench):
    bench.open({"t.csv": LATIN.read_text().replace("rosārum", "rosārm")})
    bench.tab("Audit")
    suspect = bench.page.locator(".suspects li").first
    expect(suspect).to_contain_text("has rosārm, expected rosārum")
    bench.tab("Gloss")
    bench.page.get_by_label("Text", exact=True).fill("Puella rosās")
    bench.press("Gloss")
    expect(bench.page.get_by_title("The glosses").content_frame.locator("body")).to_contain_text(
        "ros-ās"
    )
    bench.tab("Describe")
    sketch = bench.page.get_by_title("The sketch grammar").content_frame
    expect(sketch.get_by_role("heading", level=1)).to_have_text("A sketch grammar of t.dtr")


def test_markup_in_a_table_stays_text(bench):
    markup = "<i id=planted>x</i>"
    words = [f"{letter}{markup}" for letter in "abc"]
    rows = "".join(f"{word},{word},{word}s,{markup}\n" for word in words)
    page = bench.page
    bench.open({"<i id=planted>.csv": f"lemma,sg,pl,<i id=planted>note\n{rows}"})
    expect(page.locator(".picture .populated")).to_contain_text(words[0])
    find(page, f"{words[0]}s")
    expect_view(page, words[0])
    bench.tab("Table")
    expect(page.locator(".samples").first).to_contain_text(words[0])
    bench.tab("Ask")
    page.get_by_label("Forms", exact=True).fill(words[1])
    bench.press("Look up")
    expect(page.get_by_role("region", name="Look up").locator("td").first).to_have_text(words[1])
    bench.tab("Describe")
    sketch = page.get_by_title("The sketch grammar").content_frame
    expect(sketch.locator("body")).to_contain_text(words[0])
    expect(sketch.locator("#planted")).to_have_count(0)
    expect(page.locator("#planted")).to_have_count(0)


def test_every_view_fits_a_phone(bench):
    page = bench.page
    page.set_viewport_size({"width": 360, "height": 740})
    bench.example("Turkish nouns")
    find(page, "evlerde")
    page.get_by_role("button", name="Edit Ev:<root>").first.click()
    expect(page.locator(".cm-activeLine")).to_have_text("<root> == ev.")
    expect(bench.editor).to_be_focused()
    for link in page.get_by_role("navigation", name="Views").get_by_role("link").all():
        link.click()
        expect(link).to_have_attribute("aria-current", "page")
        overflowing = page.evaluate(
            """[document.documentElement, ...document.querySelectorAll(".page, .view, .opening")]
                .filter((each) => each.scrollWidth > each.clientWidth).length"""
        )
        assert overflowing == 0, link.inner_text()
