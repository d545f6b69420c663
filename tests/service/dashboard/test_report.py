import pytest

from ledger import Ledger
from tests.service.dashboard.site import CONFUSER, SCRIPT, TWIN, Page, fooled, hostile
from tests.stories import case, run


def written(cli, tmp_path, story, *options):
    with Ledger.open(tmp_path / "ledger.db") as ledger:
        run_id = story(ledger)
    result = cli("report", run_id, "-o", "out.html", "--json", *options)
    assert (result.code, result.json) == (0, {"run_id": run_id, "file": "out.html"})
    return Page((tmp_path / "out.html").read_text("utf-8"))


def test_it_has_the_gate_and_each_wrong_beside_its_twin(cli, tmp_path):
    page = written(cli, tmp_path, fooled)
    assert "Gate failed: 1 wrong answer" in page.text and "95% confidence" in page.text
    assert page.text.index(CONFUSER) < page.text.index(TWIN)


def test_it_refers_to_nothing_outside_and_its_text_stays_text(cli, tmp_path):
    page = written(cli, tmp_path, hostile)
    assert not [tag for tag, named in page.tags if tag == "script" or {"src", "href"} & {*named}]
    assert f"One {SCRIPT} \\x00 \\ud800" in page.text


def test_a_long_run_lists_wrongs_first_and_says_what_it_left_out(cli, tmp_path):
    results = [(case(n), 9 if n == 9 else 5) for n in range(10)]
    page = written(cli, tmp_path, lambda ledger: run(ledger, results), "--max-cases", 3)
    assert page.text.count("in story") == 3 and "story 9?" in page.text
    assert "9 correct 2 listed here" in page.text


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["nope"], "no run is named"),
        (["naive", "-o", "ledger.db"], "is the ledger itself"),
        (["naive", "-o", "no/such/folder.html"], "cannot write"),
    ],
)
def test_bad_input_writes_nothing(cli, tmp_path, arguments, words):
    with Ledger.open(tmp_path / "ledger.db") as ledger:
        fooled(ledger)
    result = cli("report", *arguments)
    assert result.code == 2 and words in result.err
    assert not list(tmp_path.rglob("*.html"))
