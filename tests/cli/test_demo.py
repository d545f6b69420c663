import pytest


def test_the_demo_shows_the_loop_and_can_be_run_twice(cli, db):
    first = cli("demo", "--db", db)
    cues = cli("cues", "--composer", "surface", "--db", db, "--json").json
    second = cli("demo", "--db", db)
    story = first.out.partition("\nNext: ")[0]
    assert first.code == second.code == 0
    assert first.out.partition("\n5. ")[0] == second.out.partition("\n5. ")[0]
    assert cli("cues", "--composer", "surface", "--db", db, "--json").json == cues
    assert "A confuser that vetoed" in first.out and max(map(len, story.splitlines())) <= 100
    wrong = {run["composer"] for run in cli("runs", "--db", db, "--json").json if run["wrong"]}
    assert wrong == {"surface", "router"}
    assert "Behind that certificate" in first.out
    proposals = cli("graduation", "list", "--db", db, "--json").json
    assert {(p["composer"], p["status"]) for p in proposals} == {("reader", "proposed")}


@pytest.mark.parametrize(("file", "composer"), [("gsm8k-train", "surface"), ("mawps", "reader")])
def test_running_a_public_set_again_changes_no_count(cli, db, data_dir, file, composer):
    seen = []
    for _ in range(2):
        assert cli("run", data_dir / f"{file}.jsonl", "--composer", composer, "--db", db).code < 2
        seen.append(cli("cues", "--composer", composer, "--db", db, "--json").json)
    assert seen[0] == seen[1] and seen[0][0]["floor"] > 0


def test_the_demo_as_json(cli):
    result = cli("demo", "--json")
    assert result.json["verified"] and result.json["proposals"]
    assert result.json["runs"][0]["composer"] == "surface" and "A confuser" in result.err
