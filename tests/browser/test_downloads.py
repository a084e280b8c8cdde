"""Each download is the file that the command writes."""

from playwright.sync_api import expect
from support import LATIN, ROOT

GLOSS = ["gloss", "t.dtr", "Puella rosās"]

# For each tab, the group and the label of a button, and the command that goes before `-o`.
DOWNLOADS = {
    "Download": [
        *[
            ("Every form", label, ["dump", "t.dtr"])
            for label in ["Excel", "CSV", "TSV", "JSON", "JSON lines", "DATR facts"]
        ],
        ("Every form", "UniMorph", ["dump", "t.dtr", "--format", "unimorph"]),
        *[("Paradigms for print", it, ["dump", "t.dtr"]) for it in ["LaTeX", "HTML", "Markdown"]],
        *[
            ("The hierarchy", label, ["graph", "t.dtr"])
            for label in ["Page to send", "SVG", "Graphviz", "Mermaid"]
        ],
        ("The table", "With its gaps filled", ["inflect", "t.csv", "--fill", "t.csv"]),
    ],
    "Describe": [
        ("Download the sketch", label, ["describe", "t.dtr"])
        for label in ["HTML", "LaTeX", "Markdown", "Entropies (CSV)"]
    ],
    "Audit": [
        ("Download the list", "Text", ["audit", "t.csv"]),
    ],
    "Gloss": [
        *[
            ("Download the glosses", label, GLOSS)
            for label in ["Text", "LaTeX (gb4e)", "HTML", "CoNLL-U", "JSON lines"]
        ],
        ("Download the glosses", "LaTeX (expex)", [*GLOSS, "--format", "expex"]),
    ],
}


def assert_same(bench, group, label, command):
    name, content = bench.download(group, label)
    assert bench.datr(*command, "-o", name).returncode == 0
    assert content == (bench.folder / name).read_bytes(), name
    # A browser stops a page that starts more than ten downloads in a second.
    bench.page.wait_for_timeout(110)


def test_each_download_has_the_bytes_that_the_command_writes(bench):
    table = LATIN.read_text().replace("rosārum", "rosārm").replace("aquārum", "")
    bench.open({"t.csv": table})
    bench.write({"t.dtr": bench.theory()})
    bench.tab("Gloss")
    bench.page.get_by_label("Text", exact=True).fill(GLOSS[-1])
    bench.press("Gloss")
    for tab, downloads in DOWNLOADS.items():
        bench.tab(tab)
        for download in downloads:
            assert_same(bench, *download)


def test_rules_are_learnt_from_pairs(bench):
    bench.open({"t.tsv": ROOT / "fixtures/english-plurals.tsv"})
    bench.tab("Download")
    for label in ["TSV", "DATR"]:
        assert_same(bench, "Rules from a table of pairs", label, ["learn", "t.tsv"])


def test_edits_can_be_compared_and_checked(bench):
    bench.open(
        {"t.dtr": "#show <sg>. Cat: <sg> == cat.\n", "t.csv": "lemma,sg\ncat,cat\ndog,dog\n"}
    )
    bench.write({"old.dtr": bench.folder / "t.dtr"})
    bench.append("Dog: <sg> == hound.")
    expect(bench.verdict).to_contain_text("1 inconsistent")
    bench.write({"t.dtr": bench.theory()})
    for label, command in [
        ("Answers that your edits change", ["diff", "old.dtr", "t.dtr"]),
        ("Problems (JSON lines)", ["check", "t.dtr", "t.csv", "--format", "json"]),
    ]:
        assert bench.download("Checks", label)[1].decode() == bench.datr(*command).stdout != ""
