import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from ledger import Attempt, Case
from ledger_runners import gate_as_junit, gate_as_markdown, read_baseline, write_baseline
from tests.stories import case, probe, run, says


def test_gate_fails_on_a_regression_and_writes_both_reports(cli, db, ledger):
    run(ledger, probe(), "probe", "probe")
    assert "no baseline is pinned" in cli("gate", "mine", "--db", db).err
    cli("baseline", "pin", "mine", "--db", db)
    assert len(cli("baseline", "list", "--db", db, "--json").json) == 1
    assert cli("gate", "mine", "--db", db).code == 0
    assert cli("gate", "mine", "--min-correct", 17, "--db", db).code == 1

    run(ledger, probe(t2=Attempt()), "probe", "probe", version="2")
    result = cli("gate", "mine", "--junit", "g.xml", "--markdown", "g.md", "--db", db, "--json")
    assert (result.code, result.json["passed"]) == (1, False)
    [failed] = ElementTree.parse("g.xml").findall(".//testcase[failure]")
    assert (failed.get("name"), failed[0].text) == ("no lost solve", "t2")
    assert "| t2 | correct | refused |" in Path("g.md").read_text()


def test_case_ids_stay_text_in_the_reports(cli, db, ledger):
    odd = case(1, id="<script>|[a](b)\x01\n*x*")
    first = run(ledger, [(odd, says(5))])
    run(ledger, [(odd, says(6))], version="2")
    cli("gate", "--baseline", first, "--junit", "g.xml", "--markdown", "g.md", "--db", db)
    assert "<script>" in ElementTree.parse("g.xml").find(".//failure").text
    page = MarkdownIt().enable("table").render(Path("g.md").read_text())
    assert "<td>&lt;script&gt;|[a](b)\ufffd *x*</td>" in page


def test_a_baseline_file_gates_with_no_database(cli, tmp_path):
    cli("run", "confusers-v1", "--composer", "surface", "--db", "kept.db")
    cli("baseline", "export", "surface", "-o", "base.json", "--db", "kept.db")
    gate = ("gate", "confusers-v1", "--composer", "surface", "--baseline", "base.json")
    assert (cli(*gate).code, cli(*gate, "--no-new-wrongs").code) == (1, 0)
    assert not (tmp_path / "ledger.db").exists()


@pytest.mark.parametrize(
    "text", ["", "[]", '{"composer":"a","version":"1","suite":"s","cases":[]}', '{"format":2}']
)
def test_a_bad_baseline_file_is_named(cli, text):
    Path("base.json").write_text(text)
    result = cli("gate", "dev", "--composer", "surface", "--baseline", "base.json")
    assert result.code == 2 and "base.json" in result.err


def test_with_no_database_a_composer_cannot_end_the_gate_or_spoil_its_json(cli):
    Path("s.csv").write_text("Ask,Total\nWhat is 2 and 3?,5\n")
    Path("quits.py").write_text("import os\ndef read(q):\n    print('hi')\n    os._exit(0)\n")
    Path("five.py").write_text("def read(q):\n    return 5\n")
    file = ("s.csv", "--map", "question=Ask,gold=Total")
    cli("run", *file, "--composer", "five:read")
    cli("baseline", "export", "latest", "-o", "base.json.gz")
    result = cli("gate", *file, "--composer", "quits:read", "--baseline", "base.json.gz", "--json")
    assert (result.code, result.json["metrics"]["errors"]) == (1, 1)
    assert "give --composer" in cli("gate", "s.csv").err


def test_the_gate_and_its_files_from_python(ledger, tmp_path):
    write_baseline(ledger.baseline(run(ledger, probe(), "probe", "probe")), tmp_path / "b.json")
    worse = run(ledger, probe(t2=Attempt()), "probe", "probe", version="2")
    result = ledger.gate(worse, baseline=read_baseline(tmp_path / "b.json"))
    assert ElementTree.fromstring(gate_as_junit(ledger, worse, result)).get("failures") == "1"
    assert gate_as_markdown(ledger, worse, result).startswith("### Gate FAILED: mine on probe")


def test_labels_and_text_gate_from_a_baseline_file(ledger, tmp_path):
    cities = Case("The capital of France?", ["Paris", "Lutetia"], kind="text", id="city")
    mood = Case("I loved it", "positive", kind="label", id="mood")
    first = run(ledger, [(cities, Attempt("the Paris.")), (mood, Attempt("Negative"))])
    write_baseline(ledger.baseline(first), tmp_path / "b.json")
    baseline = read_baseline(tmp_path / "b.json")
    again = run(ledger, [(cities, Attempt("paris")), (mood, Attempt("NEGATIVE"))])
    result = ledger.gate(again, baseline=baseline, no_new_wrongs=True)
    assert result.passed and result.changes == () and ledger.warnings(again) == []
    ledger.correct_gold("mood", "negative", by="ann", reason="it is sarcasm")
    shy = run(ledger, [(cities, Attempt("Lutetia")), (mood, None)], version="2")
    assert [c.cases for c in ledger.gate(shy, baseline=baseline).checks if not c.passed] == [
        ("mood",)
    ]


def test_a_wrong_rate_gates_a_file_with_no_baseline_and_the_projects_composer(cli):
    Path("s.csv").write_text("question,gold\nfine,good\nnice,good\nlovely,good\nawful,bad\n")
    Path("sunny.py").write_text("def read(q):\n    return 'good'\n")
    Path("pyproject.toml").write_text(
        '[tool.cue-ledger]\ncomposer = "sunny:read"\nkind = "label"\n'
    )
    assert [cli("gate", "s.csv", "--max-wrong-rate", r).code for r in (0.25, 0.2, 25)] == [0, 1, 2]
    assert "give --baseline" in cli("gate", "s.csv", "--not-worse").err
    cli("run", "s.csv")
    assert cli("gate", "latest", "--baseline", "latest", "--not-worse").code == 0


def test_actionlint_passes_the_documented_workflow():
    if not shutil.which("actionlint"):
        pytest.skip("actionlint is not installed")
    page = Path(__file__).parents[2] / "docs" / "gating.md"
    tokens = MarkdownIt().parse(page.read_text(encoding="utf-8"))
    [workflow] = [token.content for token in tokens if "gate.yml" in token.info]
    done = subprocess.run(["actionlint", "-"], input=workflow, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
