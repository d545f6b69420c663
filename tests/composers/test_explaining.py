"""`cue-ledger explain` prints each stage, as far as the reader gets."""

import json

from typer.testing import CliRunner

from ledger_runners.cli import app
from ledger_runners.composers.explaining import explain

TACKS = "Una has 4 tins of 9 tacks. She loses 6 tacks. How many tacks does Una have?"


def test_every_stage_of_a_solved_problem_is_shown():
    stages = dict(explain(TACKS))
    assert list(stages)[:4] == ["words", "clauses", "statements", "story"]
    assert list(stages)[4:] == ["model", "working", "signals", "certificate", "answer"]
    assert stages["words"][1] == "she/pronoun loses/verb 6/number tacks/noun"
    assert stages["story"][2].startswith("6 tack: verb=lose/loss; who=una")
    assert stages["model"][0] == "asked: ((4 * 9) - 6)"
    assert stages["answer"][0].endswith("The answer is 30 tacks.")


def test_a_lone_sentence_is_shown_up_to_its_facts():
    *_, statements, refused = explain("Otto sends 8 pegs to Gil.")
    assert statements.lines == ["8 peg: verb=send/give; who=otto; role=object; tags=to gil"]
    assert refused.name == "refused"
    assert "must ask one" in refused.lines[0]


def test_the_command_prints_text_and_json():
    text = CliRunner().invoke(app, ["explain", TACKS])
    assert text.exit_code == 0
    assert "model\n  asked: ((4 * 9) - 6)\n" in text.stdout
    stages = json.loads(CliRunner().invoke(app, ["explain", TACKS, "--json"]).stdout)
    assert [(stage["stage"], stage["lines"]) for stage in stages] == explain(TACKS)
