"""Guessing, glossing, auditing and describing."""

import json
import subprocess
import sys
from pathlib import Path

import datr
import pytest

LATIN = "fixtures/latin-nouns.csv"


@pytest.fixture
def nouns():
    return datr.induce(LATIN)


def test_guesses_come_form_by_form_and_the_likeliest_first(nouns):
    guesses = nouns.guess("fābulārum", "lupōs", top=2)
    assert [guess["form"] for guess in guesses] == ["fābulārum"] * 2 + ["lupōs"] * 2
    assert [guess["lemma"] for guess in guesses[::2]] == ["fābula", "lupus"]


def test_a_string_is_the_text_and_a_path_its_file(nouns):
    Path("rosae").write_text("Rosārum.", encoding="utf-16")
    assert [token["form"] for token in nouns.gloss("rosae")] == ["rosae"]
    word, stop = nouns.gloss(Path("rosae"))
    assert word["analyses"][0]["glosses"] == ["ros", "GEN.PL"]
    assert stop["status"] == "punctuation"


def test_tokens_are_the_objects_that_the_command_writes(nouns):
    Path("nouns.dtr").write_text(nouns.text, encoding="utf-8")
    text = "Rosae, lupōs. Rēx 3"
    command = [sys.executable, "-m", "datr", "gloss", "nouns.dtr", text, "--format", "json"]
    lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    assert nouns.gloss(text) == [json.loads(line) for line in lines]


def test_an_unknown_format_is_refused(nouns):
    with pytest.raises(ValueError, match="there are text, latex"):
        nouns.interlinear("rosa", "word")


def test_documents_come_in_each_language(nouns):
    assert nouns.describe(all=True).startswith("# A sketch grammar")
    assert r"\begin{document}" in nouns.describe("latex", all=True)
    page = nouns.tables("rosa", format="html")
    assert "rosārum" in page
    assert "servus" not in page


def test_a_cell_leaves_no_doubt_about_its_twin(nouns):
    bits = {(row["predictor"], row["predicted"]): row["entropy"] for row in nouns.entropies()}
    assert bits["pl.dat", "pl.abl"] == 0
    assert bits["pl.dat", "sg.nom"] > 0
    (sets,) = nouns.principal_parts().values()
    assert all("sg nom" in cells or "sg voc" in cells for cells in sets)


def test_a_slip_is_found_in_a_table_and_in_its_theory():
    table = Path(LATIN).read_text(encoding="utf-8")
    Path("slip.csv").write_text(table.replace("rosārum", "rosārm"), encoding="utf-8")
    with pytest.warns(datr.DatrWarning, match="audit"):
        theory = datr.induce("slip.csv")
    for source in ["slip.csv", theory]:
        first = datr.audit(source)[0]
        assert (first["form"], first["expected"]) == ("rosārm", "rosārum")
