import pytest

from ledger import Attempt, Pattern
from tests.stories import ME, case, probe, run, says


@pytest.fixture
def two_runs(ledger):
    first = run(ledger, probe(c0=Attempt(), c1=Attempt()), "probe", "probe")
    second = run(ledger, probe(c1=says(9)), "probe", "probe", version="2")
    return first, second


def test_runs_and_show_name_a_run_by_prefix_or_as_the_latest(cli, db, two_runs):
    first, second = two_runs
    assert [row["run_id"] for row in cli("runs", "--db", db, "--json").json] == [second, first]
    for name, meant in [(first[:8], first), ("mine", second), ("mine@probe~1", first)]:
        assert cli("show", name, "--db", db, "--json").json["run_id"] == meant
    shown = cli("show", "latest", "--db", db)
    assert "FAILED: 1 wrong, 1 pair tell" in shown.out and "answered 9, expected 5" in shown.out
    assert "story c1" in cli("show", "mine", "--cases", "wrong", "--db", db).out
    unknown = cli("show", "nobody", "--db", db)
    assert (unknown.code, unknown.out) == (2, "") and "no run is named 'nobody'" in unknown.err


def test_diff_puts_new_wrongs_first(cli, db, two_runs):
    found = cli("diff", *two_runs, "--db", db, "--json").json
    assert [(c["case_id"], c["before"], c["after"]) for c in found["changes"]] == [
        ("c1", "refused", "wrong"),
        ("c0", "refused", "correct"),
    ]
    text = cli("diff", *two_runs, "--db", db).out
    assert "McNemar p = 1" in text and "0 → 1" in text


def test_history_lists_each_attempt(cli, db, two_runs):
    rows = cli("history", "c1", "--db", db, "--json").json
    assert [(row["version"], row["outcome"]) for row in rows] == [("2", "wrong"), ("1", "refused")]
    assert "story c1" in cli("history", "c1", "--db", db).out


def test_cues_names_the_version_and_the_older_ones(cli, db, two_runs):
    shown = cli("cues", "--composer", "mine", "--cue", "buys", "--db", db, "--json")
    [row] = shown.json
    assert (row["version"], row["correct"], row["wrong"], row["vetoed"]) == ("2", 8, 1, True)
    assert "Older versions hold evidence" in shown.err
    then = cli("cues", "--as-of", 18, "--cue", "buys", "--db", db, "--json").json
    assert [(row["version"], row["wrong"]) for row in then] == [("1", 0)]
    assert (
        cli("cues", "--as-of", "2001-01-01", "--composer", "mine", "--db", db, "--json").json == []
    )
    assert cli("cues", "--as-of", "last week", "--db", db).code == 2


def test_explain_shows_the_confuser_behind_a_veto(cli, db, two_runs):
    [found] = cli("cues", "--db", db, "explain", "buys", "--json").json
    assert [each["case_id"] for each in found["cases"] if each["veto"]] == ["c1"]
    assert "story c1" in cli("cues", "explain", "buys", "--limit", 1, "--db", db).out
    assert "31 more clean" in cli("cues", "explain", "buys-for", "--db", db).out


def test_tables_fit_100_columns_and_cannot_drive_the_terminal(cli, db, ledger):
    cue = "\x1b[2J[bold]" + "x" * 150
    ledger.record_case(case(1), says(5, Pattern(cue, "add", "same_unit")), **ME)
    text = cli("cues", "--db", db).out
    assert "\x1b" not in text and "\\x1b[2J[bold]" in text
    assert max(map(len, text.splitlines())) <= 100


def test_reading_a_missing_ledger_makes_no_file(cli, tmp_path):
    result = cli("runs", "--db", "typo.db")
    assert result.code == 2 and "no ledger at typo.db" in result.err
    assert list(tmp_path.iterdir()) == []


def test_lists_filter_as_their_python_methods_do(cli, db, two_runs):
    def listed(*command):
        return cli(*command, "--db", db, "--json").json

    assert [row["run_id"] for row in listed("runs", "--composer-version", 1)] == [two_runs[0]]
    assert (len(listed("runs", "--role", "probe")), listed("runs", "--role", "heldout")) == (2, [])
    assert len(listed("show", "mine", "--cases", "all")) == 16
    assert "stops at 3" in cli("show", "mine", "--cases", "all", "--limit", 3, "--db", db).err
    assert "this ledger has mine" in cli("cues", "--composer", "nine", "--db", db).err
