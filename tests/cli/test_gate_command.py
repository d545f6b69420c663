from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from ledger import Attempt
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
