import csv

import datr
import pandas
import pytest

LATIN = "fixtures/latin-nouns.csv"


def test_a_table_gives_one_theory_however_it_is_held():
    expected = datr.induce(LATIN).text
    with open(LATIN, encoding="utf-8") as file:
        lines = file.readlines()
    for source in [
        [LATIN],
        csv.reader(lines),
        csv.DictReader(lines),
        pandas.read_csv(LATIN),
        pandas.read_csv(LATIN, index_col="lemma"),
        pandas.read_csv(LATIN, header=None),
    ]:
        assert datr.induce(source).text == expected


@pytest.mark.parametrize("gap", [None, float("nan"), ""])
def test_a_gap_is_filled_only_when_asked(gap):
    rows = [{"lemma": word, "sg": word, "pl": word + "s"} for word in ["cat", "dog", "hen"]]
    rows.append({"lemma": "cow", "sg": "cow", "pl": gap})
    for source in [rows, pandas.DataFrame(rows).convert_dtypes()]:
        assert datr.induce(source).query_many(["Cow:<pl>"]) == [None]
        assert "".join(datr.induce(source, predict=True).query("Cow:<pl>")) == "cows"


def test_facts_induce_with_the_options_of_the_command():
    facts = "fixtures/german-nouns.dtr"
    assert datr.induce(facts, criteria="barg", beam=2).check(facts) == []
    with pytest.raises(ValueError, match="nonsense"):
        datr.induce(facts, criteria="nonsense")


@pytest.mark.parametrize("source", [{"cat": "cats"}, [["a", "b"], "cd"], [["a", ["b", "c"]]]])
def test_what_is_no_table_is_refused(source):
    with pytest.raises(TypeError):
        datr.induce(source)


def test_an_empty_table_is_an_error():
    with pytest.raises(datr.DatrError):
        datr.induce([])


def test_rules_become_a_theory():
    rules = datr.learn([("cat", "cats"), ("dog", "dogs")])
    assert rules.rules == ["* -> *s"]
    assert "cats" in rules.evidence
    assert rules.theory().query("Word", list("hen")) == tuple("hens")


def test_a_corrected_pair_draws_a_warning():
    with pytest.warns(datr.DatrWarning, match="oxen replaces oxes"):
        rules = datr.learn([("ox", "oxes"), ("ox", "oxen")])
    assert rules.apply("ox")[0] == "oxen"


def test_an_inflector_learns_from_a_table_or_a_theory():
    for examples in [LATIN, datr.induce(LATIN)]:
        rows = datr.Inflector(examples).inflect("mensa", "hortus")
        assert len(rows) == 24
        assert {"mensārum", "hortōs"} <= {row["form"] for row in rows}


def test_known_forms_are_evidence():
    [guess] = datr.Inflector(LATIN).inflect("portus", cells=["GEN;PL"], known={"GEN;SG": "portūs"})
    assert guess["form"] == "portuum"


def test_an_unknown_tag_draws_a_warning():
    with pytest.warns(datr.DatrWarning, match="(?i)genn"):
        datr.Inflector(LATIN).inflect("mensa", cells=["GENN;PL"])
