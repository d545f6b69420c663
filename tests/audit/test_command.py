import codecs
import json

import pytest

from ledger.domain.errors import Conflict
from ledger_runners.formats.auditing.documents import read_document
from tests.audit.passages import HERE

TOML = str(HERE / "bindings.toml")
ROW = {"subject": "a", "metric": "wrong", "value": 1}


@pytest.fixture
def page(tmp_path):
    path = tmp_path / "page.md"
    path.write_text("# Notes\n\nTally solved 52 in 3 seconds.\nLoRA has 70% recall.\n")
    return path


def test_a_stale_figure_fails_with_its_place(cli, page):
    result = cli("audit", str(page), "--bindings", TOML, "--no-github")
    assert result.code == 1
    assert result.out.splitlines() == [
        f"{page}:4:10: adapter recall: found 70%, expected 0.805 (81%)",
        "1 stale, 1 matched, 1 skipped; 1 of 32 values quoted",
    ]


def test_json(cli, page):
    assert cli("audit", str(page), "--bindings", TOML, "--json").json == {
        "violations": [
            {"file": str(page), "line": 4, "column": 10, "found": "70%", "expected": 0.805}
            | {"subject": "adapter", "metric": "recall", "slice": None, "fix": "81%"}
        ],
        "matched": 1,
        "skipped": 1,
        "coverage": 1 / 32,
        "fixed": [],
    }


def test_explain_gives_each_reason(cli, page):
    arguments = "audit", str(page), "--bindings", TOML, "--explain"
    assert f"{page}:3:20: skipped 3: a number of seconds" in cli(*arguments).out
    assert cli(*arguments, "--json").json["skips"][0]["reason"] == "a number of seconds"


def test_annotations_are_escaped(cli, page):
    page = page.rename(page.with_name("a,b.md"))
    first = cli("audit", str(page), "--bindings", TOML, "--github").out.splitlines()[0]
    assert first.startswith("::error file=")
    assert "a%2Cb.md,line=4,col=10,endColumn=12,title=Stale figure::" in first
    assert "found 70%25" in first


def test_too_few_matches_fail(cli, page):
    page.write_text("Tally solved 52.")
    assert cli("audit", str(page), "--bindings", TOML, "--min-matched", "1").code == 0
    result = cli("audit", str(page), "--bindings", TOML, "--min-matched", "2")
    assert (result.code, "--min-matched is 2" in result.err) == (1, True)


def test_a_folder_stands_for_its_markdown_and_no_file_counts_twice(cli, page):
    (page.parent / "notes.txt").write_text("Tally solved 1.")
    result = cli("audit", str(page.parent), str(page), "--bindings", TOML, "--json")
    assert len(result.json["violations"]) == 1


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (b"", "cp1252"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_fix_changes_no_other_byte(cli, page, mark, encoding):
    text = "Café\r\n\r\nLoRA’s recall\nis {}  \rtoday"
    page.write_bytes(mark + text.format("0.70").encode(encoding))
    page.chmod(0o640)
    link = page.with_name("link.md")
    link.symlink_to(page)
    assert cli("audit", str(link), "--bindings", TOML, "--fix").code == 0
    assert page.read_bytes() == mark + text.format("0.81").encode(encoding)
    assert link.is_symlink() and page.stat().st_mode & 0o777 == 0o640
    assert not list(page.parent.glob(".audit-*"))


def test_fix_leaves_the_doubtful_and_fails(cli, page):
    page.write_text("Tally solved 7. The older composers each solved 4.")
    result = cli("audit", str(page), "--bindings", TOML, "--fix", "--json")
    assert page.read_text() == "Tally solved 52. The older composers each solved 4."
    assert (result.code, result.json["violations"][0]["column"]) == (1, 50)


@pytest.mark.parametrize("more", [["missing.md"], ["--scope", "all"]])
def test_a_refused_fix_writes_nothing(cli, page, more):
    before = page.read_bytes()
    assert cli("audit", str(page), *more, "--bindings", TOML, "--fix").code == 2
    assert page.read_bytes() == before


def test_an_edit_made_meanwhile_is_not_overwritten(page):
    document = read_document(page)
    page.write_text("newer")
    with pytest.raises(Conflict):
        document.rewrite("older")
    assert page.read_text() == "newer"
    assert not list(page.parent.glob(".audit-*"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("{", "line 1"),
        ('{"bindings": [], "bindings": [1]}', "twice"),
        ({}, "`bindings`"),
        ({"bindings": []}, "empty"),
        ({"bindings": [ROW | {"value": True}]}, "bindings[0].value"),
        ({"bindings": [ROW | {"value": "many"}]}, "a wrong: 'many' is not a number"),
        ({"bindings": [ROW | {"value": float("nan")}]}, "not a number"),
        ({"bindings": [ROW | {"suite": "dev"}]}, "unknown field `suite`"),
        ({"bindings": [ROW, ROW | {"value": 2}]}, "both 1 and 2"),
        ({"bindings": [ROW, ROW | {"subject": "A"}]}, "differ only in case"),
        ({"bindings": [ROW, ROW | {"subject": "\uff41"}]}, "Unicode form"),
        ({"bindings": [ROW], "subject_alias": {}}, "did you mean 'subject_aliases'"),
        ({"bindings": [ROW], "groups": {"g": ["b"]}}, "'b', which is no subject"),
        ({"bindings": [ROW], "metric_aliases": {"wrong": [" "]}}, "empty alias"),
    ],
)
def test_bad_bindings_name_the_file_and_the_cause(cli, page, content, message):
    path = page.with_name("values.json")
    path.write_text(content if isinstance(content, str) else json.dumps(content))
    result = cli("audit", str(page), "--bindings", str(path))
    assert (result.code, result.out) == (2, "")
    assert "values.json" in result.err and message in result.err


def test_diff_shows_the_fix_and_writes_nothing(cli, page):
    before = page.read_bytes()
    arguments = "audit", str(page), "--bindings", TOML, "--diff"
    result = cli(*arguments, "--fix")
    assert "@@ -4 +4 @@\n-LoRA has 70% recall.\n+LoRA has 81% recall.\n" in result.out
    assert "+LoRA has 81% recall." in cli(*arguments, "--json").json["diff"]
    assert (result.code, page.read_bytes()) == (1, before)


def test_a_binding_that_never_matches_draws_a_warning(cli, page):
    rows = [{"subject": name, "metric": "solved", "value": 1} for name in ("Tally", "Ratio.")]
    page.write_text("Tally solved 7 and Ratio solved 7.")
    path = page.with_name("values.json")
    path.write_text(json.dumps({"bindings": rows}))
    assert cli("audit", str(page), "--bindings", str(path)).err.splitlines() == [
        "warning: no figure matches the binding Ratio. solved; check the spelling of 'Ratio.'"
    ]


def test_with_no_file_it_audits_this_folder_but_not_what_is_installed(cli, page, monkeypatch):
    monkeypatch.chdir(page.parent)
    (page.parent / "env").mkdir()
    (page.parent / "env/pyvenv.cfg").touch()
    (page.parent / "env/other.md").write_text("Tally solved 1.")
    violations = cli("audit", "--bindings", TOML, "--json").json["violations"]
    assert [found["file"] for found in violations] == ["page.md"]
