import pytest

from ledger import Attempt, Ledger
from tests.stories import case, earn_proposal, probe, run

BY = {"by": "ann", "reason": "checked"}


@pytest.fixture
def ledger(cli):
    with Ledger.open("ledger.db") as opened:
        yield opened


def scoring(right, tokens, total=40):
    return [
        (case(n), Attempt(5 if n < right else 9, cost={"tokens": tokens})) for n in range(total)
    ]


def test_compare_gives_figures_cost_and_corrected_paired_tests(cli, ledger):
    for name, right, tokens in (("small", 10, 1), ("middling", 16, 2), ("large", 30, 100)):
        run(ledger, scoring(right, tokens), composer=name)
    found = cli("compare", "small", "middling", "large", "--json").json
    figures = [(r["run"]["composer"], r["precision"], r["cost"]["tokens"]) for r in found["runs"]]
    assert figures == [("small", 0.25, 40), ("middling", 0.4, 80), ("large", 0.75, 4000)]
    assert [(p["gained"], p["lost"]) for p in found["pairs"]] == [(6, 0), (20, 0), (14, 0)]
    holm = [2 / 2**6, 3 * 2 / 2**20, 2 * 2 / 2**14]
    assert [pair["p_value"] for pair in found["pairs"]] == pytest.approx(holm)
    text = cli("compare", "small", "large").out
    assert "4,000" in text and "more correct, fewer wrong" in text


def test_compare_names_what_is_amiss(cli, ledger):
    run(ledger, scoring(1, 1), composer="whole")
    run(ledger, scoring(1, 1, total=3), composer="part", complete=False)
    assert "at least two" in cli("compare", "whole").err
    assert "named twice" in cli("compare", "part", "latest").err
    result = cli("compare", "whole", "part")
    assert result.code == 0 and "unfinished" in result.err and "differ in their cases" in result.err


def test_state_corrections_and_exclusions_stand_beside_the_figures(cli, ledger):
    ledger.pin_baseline(run(ledger, [(case(n), 5) for n in "abc"]))
    run(ledger, [(case("a"), None), (case("b"), 6), (case("c"), 9)], version="2")
    ledger.correct_gold("b", 6, **BY)
    ledger.exclude_case("c", **BY)
    assert [row["state"] for row in cli("runs", "--json").json] == ["below baseline", "failed"]
    for command in (["runs"], ["diff", "mine"], ["show", "mine"]):
        text = " ".join(cli(*command).out.lower().split())
        assert "below baseline" in text and "1 exclusion" in text, command
    assert "Excluded by ann on" in cli("show", "mine", "--cases", "excluded").out
    assert "no earlier run" in cli("diff", "mine~1").err


def test_cautions_are_shown_by_list_why_and_accept(cli, ledger):
    ledger.retract_run(run(ledger, probe(c0=9), "probe", "probe"), **BY)
    proposal = earn_proposal(ledger)
    for command in (["list"], ["why", "polarity"], ["accept", proposal.id, "--by", "ann"]):
        assert proposal.cautions[0] in cli("graduation", *command).out
    cli("graduation", "revoke", proposal.id, "--by", "bob")
    assert "accepted by ann" in cli("graduation", "list").out
    assert cli("graduation", "list", "--json").json[0]["cautions"] == [*proposal.cautions]


def test_history_searches_questions_newest_first(cli, ledger):
    run(ledger, [(case("red kite"), 5), (case("boat"), 5)], "toys")
    run(ledger, [(case("blue kite"), 9)], "more")
    found = cli("history", "--search", "KITE", "--json").json
    assert [(row["case_id"], row["outcome"]) for row in found] == [
        ("blue kite", "wrong"),
        ("red kite", "correct"),
    ]
    in_suite = cli("history", "--search", "kite", "--suite", "toys").out
    assert "story red kite" in in_suite and "blue" not in in_suite
    assert "No recorded case" in cli("history", "--search", "zebra").err
    assert cli("history").code == cli("history", "boat", "--search", "kite").code == 2
