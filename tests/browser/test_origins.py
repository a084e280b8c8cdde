"""The origins that the viewer shows, held against the derivations of `query --explain`."""

import json

import pytest
from support import ROOT, datr

# For each cell of the lexeme at an address: its form, its givers, and each equation shown for it.
READ_PARADIGM = """async (address) => {
    const settle = () => new Promise((resolve) => setTimeout(resolve));
    location.hash = address;
    dispatchEvent(new HashChangeEvent("hashchange"));
    await settle();
    const cells = [];
    for (const field of document.querySelectorAll("td[data-cell]")) {
        field.querySelector("a").click();
        await settle();
        const steps = [...document.querySelectorAll(".origin .steps li")].map((step) => ({
            role: step.parentElement.ariaLabel,
            node: decodeURIComponent(step.querySelector("a").hash.split("/")[1]),
            equation: step.querySelector("code").textContent.trim(),
            text: step.querySelector(".part")?.textContent.replace("∅", ""),
        }));
        const [form, givers] = [...field.querySelector("a").children].map((it) => it.textContent);
        cells.push({ tags: field.dataset.cell, form, givers, steps, own: field.matches(".own") });
    }
    return cells;
}"""


@pytest.mark.parametrize(
    ("source", "nodes"),
    [
        ("theories/latin-nouns.dtr", ["Rosa", "Rēs", "Rēx", "Ager"]),
        ("theories/russian-nouns.dtr", ["Kniga", "Mesto"]),
        ("theories/verbs.dtr", ["Love", "Come"]),
        ("fixtures/grammars/turkish.csv", ["Ayak"]),
        ("fixtures/grammars/arabic.csv", ["Kataba"]),
    ],
)
def test_origins_agree_with_explain(open_report, tmp_path, source, nodes):
    is_table = source.endswith(".csv")
    page = open_report(datr("induce", source).stdout if is_table else (ROOT / source).read_text())
    for node in nodes:
        printed = datr("query", "t.dtr", node, "--explain", "--format", "json", cwd=tmp_path)
        answers = {" ".join(it["path"]): it for it in map(json.loads, printed.stdout.splitlines())}
        answers.pop("lemma", None)
        cells = page.evaluate(READ_PARADIGM, f"lexeme/{node}")
        assert {cell["tags"] for cell in cells} == set(answers)
        for cell in cells:
            check(node, cell, answers[cell["tags"]])


def check(lexeme, cell, answer):
    used = {
        (step["local"].partition(":<")[0], step["equation"].strip())
        for step in answer["steps"]
        if step["equation"]
    }
    shown = {(step["node"], step["equation"]) for step in cell["steps"]}
    assert shown <= used
    givers = {lexeme if it == "its own" else it for it in cell["givers"].split(" + ")}
    assert givers <= {node for node, _ in shown}

    # No part is missing or made up: they spell the form, or else what the sound rules were given.
    parts = "".join(step["text"] for step in cell["steps"] if step["role"] == "Parts")
    assert cell["form"] == "".join(answer["value"])
    if any(step["role"] == "Then respelt by" for step in cell["steps"]):
        for step in cell["steps"]:
            assert (step["text"] or "") in step["equation"].partition("==")[2].replace(" ", "")
        assert parts
    else:
        assert parts == cell["form"]

    own_sides = [equation.partition(">")[0] for node, equation in used if node == lexeme]
    tags = set(cell["tags"].split()) - {"mor", "root"}
    assert cell["own"] == any(tags & set(side[1:].split()) for side in own_sides)
