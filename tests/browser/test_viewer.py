"""The viewer, on the page that `datr graph` writes."""

import pytest
from playwright.sync_api import expect
from support import cell, datr, expect_view, find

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

# As the inducer writes UniMorph data: the endings are asked without the part of speech.
TAGGED = """
#vars $number: sg pl.
#show <n $number>.
#hide NOUN N_en END.
NOUN: <n $number> == "<root>" "<ending $number>" END:<> <ending> == <ending pl> == s.
N_en: <> == NOUN <ending pl> == en.
END: <> == .
Cat: <> == NOUN <root> == cat.
Ox: <> == N_en <root> == ox.
Child: <> == N_en <root> == child <ending pl> == ren.
"""


def many(words: int) -> str:
    return NOUNS + "".join(f"W{i}: <> == EN <root> == w{i}.\n" for i in range(words))


def test_a_class_highlights_the_cells_in_which_it_has_a_say(open_report):
    page = open_report(NOUNS)
    expect(page.locator(".lead")).to_have_text("4 lexemes in 3 classes.")
    page.locator(".picture a", has_text="Kind").click()
    expect_view(page, "ER")
    expect(page.locator(".equations code")).to_have_text(["<> == NOUN", '<pl> == "<root>" er'])
    expect(page.locator("td.own .form")).to_have_text(["Kinder", "Kindern"])
    expect(cell(page, "dat pl").locator(".givers")).to_have_text("ER + NOUN")
    expect(page.locator(".picture [aria-current]")).to_contain_text("ER")


def test_an_override_is_told_where_cells_start_with_a_part_of_speech(open_report):
    page = open_report(TAGGED)
    find(page, "Child")
    expect(page.locator("td.own .form")).to_have_text(["children"])
    expect(page.locator(".givers")).to_have_text(["NOUN", "its own"])


def test_the_class_that_gives_an_ending_is_named(open_report):
    page = open_report(TAGGED)
    find(page, "Ox")
    expect(cell(page, "n pl").locator(".givers")).to_have_text("N_en")
    expect(page.locator("td.own")).to_have_count(0)
    cell(page, "n pl").click()
    parts = page.get_by_role("list", name="Parts").get_by_role("listitem")
    expect(parts).to_have_text(["ox from Ox<root> == ox", "en from N_en<ending pl> == en"])


def test_a_class_marks_its_irregular_members(open_report):
    page = open_report(TAGGED)
    find(page, "N_en")
    expect(page.locator(".members li")).to_have_text(["Ox", "Child irregular"])
    page.get_by_label("Only the 1 marked").check()
    expect(page.locator(".members a")).to_have_text(["Child"])


@pytest.mark.parametrize(
    ("entry", "givers", "is_irregular"),
    [
        ("<suffix> == en", ["N", "its own"], True),
        ("<pl> == UNDEF", ["N"], True),
        ("<root pl> == oxe", ["N", "its own + N"], True),
        ("<root alt> == oxe", ["N", "N"], False),
        ("<gender> == m", ["N", "N"], False),
    ],
)
def test_an_exception_is_told_from_the_rest_of_an_entry(open_report, entry, givers, is_irregular):
    page = open_report(
        f"""#show <sg> <pl> <gender>. #hide N.
            N: <sg> == "<root>" <pl> == "<root pl>" "<suffix>" <suffix> == s <gender> == n.
            Cat: <> == N <root> == cat. Dog: <> == N <root> == dog.
            Ox: <> == N <root> == ox {entry}."""
    )
    find(page, "N")
    expect(page.locator(".members li").last).to_have_text("Ox irregular" if is_irregular else "Ox")
    find(page, "Ox")
    expect(page.locator('td:not([data-cell="gender"]) .givers')).to_have_text(givers)


@pytest.mark.parametrize(
    ("plural", "parts"),
    [
        ('"<root>" SUFFIX:<"<harmony>" pl>', ["ev", "ler"]),
        ('"<root>" "<root>"', ["ev", "ev"]),
        ('COPY:<"<root>" + \u0301 pl .>', ["ev", "\u0301"]),
        ('PATTERN:<"<pattern>" "<root>">', ["ev"]),
    ],
)
def test_only_stems_and_affixes_are_parts(open_report, plural, parts):
    page = open_report(
        f"""#show <pl>. #vars $vowel: a e.
            N: <pl> == {plural} <pattern> == broken.
            SUFFIX: <$vowel pl> == l $vowel r.
            COPY: <> == <$1> == $1 <>.
            PATTERN: <broken $1> == $1 i COPY:<>.
            Ev: <> == N <root> == ev <harmony> == e."""
    )
    find(page, "Ev")
    cell(page, "pl").click()
    expect(page.get_by_role("list", name="Parts").locator(".part")).to_have_text(parts)


def test_a_helper_is_no_superclass(open_report):
    page = open_report(TAGGED)
    expect(page.locator(".tree .name")).to_have_text(["NOUN", "N_en"])
    expect(page.locator(".picture .edge")).to_have_count(1)
    find(page, "NOUN")
    expect(page.get_by_role("region", name="Uses").get_by_role("link")).to_have_text(["END"])
    expect(page.get_by_role("region", name="Inherits from")).to_have_count(0)


def test_search_finds_lemmas_and_forms_without_case_or_accents(open_report):
    page = open_report(NOUNS)
    for text, names in [("Worte", ["Wort"]), ("baren", ["Bär"]), ("r", ["Bär", "Wort", "ER"])]:
        page.get_by_role("searchbox").fill(text)
        expect(page.locator(".results li > a")).to_have_text(names)
    page.get_by_role("searchbox").fill("xyz")
    expect(page.get_by_role("status")).to_have_text("No lemma, form or class matches.")


def test_a_search_for_a_form_opens_its_cell(open_report):
    page = open_report(NOUNS)
    find(page, "Tagen")
    expect_view(page, "Tag")
    expect(page.locator("td [aria-current] .form")).to_have_text("Tagen")
    expect(page.get_by_role("complementary", name="Derivation")).to_contain_text("dat pl")


def test_enter_on_the_name_of_a_class_opens_that_class(open_report):
    page = open_report("N_a_b: <x> == n. N_a: <> == N_a_b. N: <> == N_a. Word: <> == N.")
    for name in ["N_a", "N", "N_a_b"]:
        find(page, name)
        expect_view(page, name)


@pytest.mark.parametrize("typed", ["KIZ", "kiz", "kız", "KİZ"])
def test_turkish_i_matches_in_any_case(open_report, typed):
    page = open_report("A: <sg> == a. Girl: <> == A <lemma> == kız.")
    find(page, typed)
    expect_view(page, "kız")


def test_back_and_reload_keep_the_place(open_report):
    page = open_report(many(1000))
    find(page, "EN")
    page.get_by_role("button", name="Show more").click()
    last = page.locator(".members").get_by_role("link", name="W230", exact=True)
    last.click()
    cell(page, "pl").click()
    page.reload()
    expect(page.locator("td [aria-current] .form")).to_have_text("w230en")
    for step in [page.go_back, page.reload]:
        step()
        expect(page.locator(".members li")).to_have_count(240)
        expect(last).to_be_in_viewport()


def test_each_view_has_its_own_title(open_report):
    page = open_report(NOUNS)
    expect(page).to_have_title("Classes · t.dtr")
    page.get_by_role("searchbox").fill("Tage")
    expect(page).to_have_title("Search for “Tage” · t.dtr")
    page.keyboard.press("Enter")
    expect(page).to_have_title("Tag <pl> · t.dtr")
    find(page, "ER")
    expect(page).to_have_title("ER · t.dtr")


@pytest.mark.parametrize(
    ("address", "complaint"),
    [
        ("class/Nothing", "This theory has no class called “Nothing”."),
        ("lexeme/%zz", "No view has this address."),
        ("elsewhere", "No view has this address."),
        ("lexeme/Tag/du", "There is no form in the cell “du”."),
    ],
)
def test_a_bad_address_says_what_is_wrong(open_report, address, complaint):
    page = open_report(NOUNS)
    page.evaluate("address => location.hash = address", address)
    expect(page.get_by_text(complaint)).to_be_visible()


def test_a_large_paradigm_is_cut_into_grids(open_report):
    page = open_report(datr("induce", "fixtures/grammars/turkish.csv").stdout)
    find(page, "ev")
    expect(page.locator("td[data-cell]")).to_have_count(84)
    expect(page.locator("table")).to_have_count(7)
    expect(page.locator("table").first.get_by_role("columnheader")).to_have_text(["sg", "pl"])


def test_arabic_is_aligned_right(open_report):
    page = open_report(
        """#show <sg> <pl>. N: <sg> == "<root>" <pl> == "<root>" ون.
           Teacher: <> == N <root> == معلم."""
    )
    find(page, "معلمون")
    edges = "each => each.getBoundingClientRect()"
    short, long = (cell(page, it).locator(".form").evaluate(edges) for it in ["sg", "pl"])
    assert short["right"] == pytest.approx(long["right"], abs=1)
    assert short["left"] > long["left"] + 1
    stem, ending = (part.evaluate(edges) for part in page.locator(".morphs bdi").all())
    assert stem["left"] > ending["left"]


def test_a_large_picture_stays_readable_and_can_be_zoomed(open_report):
    chains = "".join(f"C{i}: <> == C{i - 1}. W{i}: <> == C{i}.\n" for i in range(1, 29))
    page = open_report("C0: <x> == x.\n" + chains)
    svg = page.locator(".picture svg")
    scale = "svg => svg.getBoundingClientRect().width / svg.viewBox.baseVal.width"
    first = svg.evaluate(scale)
    assert first > 0.8
    page.get_by_role("button", name="Zoom in").click()
    assert svg.evaluate(scale) > first
    page.get_by_role("button", name="Fit").click()
    expect(svg).to_be_in_viewport(ratio=0.99)


def test_the_keyboard_reaches_a_form_and_its_origin(open_report):
    page = open_report(NOUNS)
    expect_view(page, "Classes")
    page.keyboard.type("/Wort\n")
    expect(page.get_by_role("heading", level=1)).to_be_focused()
    for key in ["Tab", "Tab", "Tab", "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_role("heading", name="Wörter / Worte")).to_be_focused()
    page.keyboard.press("Escape")
    expect(cell(page, "pl").get_by_role("link")).to_be_focused()
    expect(page.get_by_role("complementary")).to_have_count(0)


def test_the_theme_can_be_chosen(open_report):
    page = open_report(NOUNS)
    expect(page.locator("body")).to_have_css("background-color", "rgb(251, 250, 247)")
    page.get_by_role("button", name="Dark").click()
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 24, 29)")


@pytest.mark.parametrize(
    "atom", ["</script><i>", "<!--<script>", '"];', "{data}&amp;", "__proto__", "a/%b#"]
)
def test_atoms_stay_text(open_report, atom):
    name = "".join(c if c.isalnum() else f"\\{c}" for c in atom)
    page = open_report(
        f"""A: <> == a. B{name}: <'{atom}'> == A <sg> == '{atom}' s.
            W{name}: <> == B{name} <lemma> == '{atom}'."""
    )
    expect(page.locator(".picture .detail").last).to_have_text(atom)
    page.locator(".picture a").last.click()
    expect_view(page, f"B{atom}")
    find(page, f"{atom}s")
    expect_view(page, atom)
    expect(page.locator(".origin .part")).to_have_text([f"{atom}s"])
    expect(page.locator("i")).to_have_count(0)


def test_a_large_class_is_listed_a_page_at_a_time(open_report):
    page = open_report(many(90_000))
    find(page, "EN")
    expect(page.locator(".members li")).to_have_count(120)
    page.get_by_role("searchbox").fill("w89999en")
    expect(page.locator(".results li > a")).to_have_text(["W89999"])
