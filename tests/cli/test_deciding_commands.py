import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

from ledger import Ledger
from tests.stories import case, earn_proposal, probe, run, says


def statuses(cli, db):
    return [row["status"] for row in cli("graduation", "list", "--db", db, "--json").json]


def test_a_graduation_from_proposal_to_revocation(cli, db, ledger):
    proposal = earn_proposal(ledger).id
    assert "NOT MET" not in cli("graduation", "why", "polarity", "--db", db).out
    cli("policy", "set", "--min-heldout", 4, "--by", "ana", "--db", db)
    assert cli("policy", "show", "--db", db, "--json").json["min_heldout"] == 4
    [why] = cli("graduation", "why", "polarity", "--db", db, "--json").json
    assert [c["number"] for c in why["conditions"] if not c["met"]] == [6]
    refused = cli("graduation", "accept", proposal, "--by", "ana", "--db", db)
    assert refused.code == 2 and "condition 6" in refused.err

    cli("policy", "set", "--min-heldout", 3, "--by", "ana", "--db", db)
    assert cli("graduation", "accept", proposal[:6], "--by", "ana", "--db", db).code == 0
    run(ledger, probe(c3=says(9)), "probe", "probe", version="2")
    assert statuses(cli, db) == ["regressed"]
    assert "missed c3" in cli("graduation", "list", "--db", db).out
    cli("graduation", "revoke", proposal, "--by", "ana", "--db", db)
    assert statuses(cli, db) == ["revoked"]


def test_reject_and_an_unknown_category(cli, db, ledger):
    cli("graduation", "reject", earn_proposal(ledger).id, "--by", "ana", "--db", db)
    assert statuses(cli, db) == ["rejected"]
    assert cli("graduation", "list", "--status", "proposed", "--db", db, "--json").json == []
    assert "there are: polarity" in cli("graduation", "why", "other", "--db", db).err


def test_corrections_regrade_and_leave_the_past_readable(cli, db, ledger):
    run(ledger, [(case("a"), says(-5)), (case("b"), says(7)), (case("c"), says(8))])
    why = ("--by", "ana", "--reason", "checked", "--db", db)
    assert cli("correct", "gold", "a", "-5", *why).code == 0
    cli("correct", "exclude", "b", *why)
    Path("errata.csv").write_text(f"question,gold,reason\n{case('c').question},8,checked\n")
    for applied in (1, 0):
        result = cli("correct", "errata", "errata.csv", "--by", "ana", "--db", db, "--json")
        assert result.json["applied"] == applied
    now = cli("show", "mine", "--db", db, "--json").json["metrics"]
    assert (now["correct"], now["wrong"], now["corrections"], now["excluded"]) == (2, 0, 3, 1)
    assert cli("show", "mine", "--as-of", 5, "--db", db, "--json").json["metrics"]["wrong"] == 3
    assert cli("retract", "mine", *why, "--json").json["retracted"]


def test_verify_rebuild_and_status_on_a_damaged_ledger(cli):
    def damage(script):
        with closing(sqlite3.connect("ledger.db")) as connection:
            connection.executescript(script)

    with Ledger.open("ledger.db") as ledger:
        earn_proposal(ledger)
    assert cli("verify").code == 0
    damage("UPDATE ledger_tally_rows SET correct = 99")
    assert cli("verify").code == 1
    assert "Drift was mended" in cli("rebuild").out
    assert cli("verify").code == cli("status").code == 0
    assert cli("verify", "--head", "f" * 64).code == 1
    damage("DROP TRIGGER ledger_events_no_update")
    damage("UPDATE ledger_events SET data = '{}' WHERE position = 3")
    checked = cli("verify", "--json")
    assert (checked.code, checked.json["first_bad_position"]) == (1, 3)


def test_an_errata_file_in_doubt_is_settled_by_the_flag_that_the_message_names(cli):
    Path("errata.csv").write_text("question;gold;reason\nHow far?;1,250;measured again\n")
    command = ("correct", "errata", "errata.csv", "--by", "ana")
    assert "--decimal" in cli(*command).err
    assert cli(*command, "--decimal", "comma").out == "1 correction applied.\n"


def test_a_policy_that_names_an_unknown_suite_draws_a_warning(cli, db, ledger):
    earn_proposal(ledger)
    command = ("policy", "set", "--by", "ana", "--db", db, "--probe-suite")
    assert "no suite called prbe" in cli(*command, "prbe").err
    assert cli(*command, "probe").err == cli(*command, "all").err == ""


def test_confirming_covers_only_the_cautions_that_were_shown(cli, monkeypatch):
    def accept(answer):
        monkeypatch.setattr("sys.stdin", SimpleNamespace(readline=answer))
        return cli("graduation", "accept", proposal.id, "--by", "ann", "--confirm")

    def yes_after_a_new_caution():
        ledger.retract_run(run(ledger, probe(c0=9), "probe", "probe"), by="bob", reason="flaky")
        return "y\n"

    with Ledger.open("ledger.db") as ledger:
        proposal = earn_proposal(ledger)
        assert "not seen: This version had wrongs" in accept(yes_after_a_new_caution).err
        declined = accept(lambda: "")
        assert declined.code == 1 and "caution: This version had wrongs" in declined.err
        assert ledger.proposal(proposal.id).status == "proposed"
        assert accept(lambda: "y\n").code == 0
        assert ledger.proposal(proposal.id).status == "accepted"


def test_runs_names_a_regression_and_a_failure_that_was_rerun(cli):
    with Ledger.open("ledger.db") as ledger:
        ledger.accept(earn_proposal(ledger).id, by="ann")
        run(ledger, probe(c0=None), "probe", "probe", version="2")
        failed = run(ledger, probe(t0=9), "probe", "probe", version="3")
        run(ledger, probe(), "probe", "probe", version="3")
    last, _, regressed, *_ = cli("runs", "--json").json
    assert (last["failed_before"], regressed["state"]) == (failed, "regressed")
    assert "passed after a failed run" in " ".join(cli("runs").out.split())
