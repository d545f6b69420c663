import gzip
import json
import shutil
import zipfile
from pathlib import Path

import pytest

from ledger import Ledger
from ledger_runners.formats.importers import recording
from ledger_runners.formats.importers.runs import read_runs
from tests.formats.saves import jsonl, save

FIXTURES = Path(__file__).parent / "fixtures"
SAMPLES = next(FIXTURES.glob("samples_*.jsonl"))


def inspect_log():
    return json.loads((FIXTURES / "inspect.json").read_text())


def sample_of(log, name):
    return next(sample for sample in log["samples"] if sample["id"] == name)


def outcomes(report):
    return {row["case_id"]: row["outcome"] for row in report["case_details"]}


def test_an_inspect_log_is_regraded(cli, db):
    arguments = "import", FIXTURES / "inspect.json", "--refusal", "cannot TELL", "--db", db
    (report,) = cli(*arguments, "--json").json
    assert report["composer"] == "mockllm/model"
    assert outcomes(report) == {
        **dict.fromkeys(["plain", "cents", "boxed", "large"], "correct"),
        **dict.fromkeys(["suffix", "mixed", "error"], "wrong"),
        "decline": "refused",
    }
    assert (report["metrics"]["cases_total"], report["metrics"]["errors"]) == (8, 1)
    assert {d["case_id"]: d["source_outcome"] for d in report["differences"]} == {
        "boxed": "wrong",
        "mixed": "correct",
        "decline": "correct",
    }
    assert "Graded otherwise by the source: 3" in cli(*arguments).out


def test_each_epoch_is_a_run_and_the_container_is_no_part_of_it(cli):
    first, second = cli("import", FIXTURES / "inspect.eval", "--json").json
    assert (outcomes(first)["large"], outcomes(second)["large"]) == ("correct", "wrong")
    (again,) = cli("import", FIXTURES / "inspect.json", "--json").json
    assert (again["run_id"], again["added"]) == (first["run_id"], 0)


def test_an_older_log_with_deflate_messages_and_attachments(cli, tmp_path):
    log = inspect_log()
    sample = sample_of(log, "plain")
    question = sample["input"]
    sample["input"] = [
        {"role": "system", "content": "Be brief."},
        {"role": "user", "content": [{"type": "text", "text": question}]},
    ]
    del sample["output"]["completion"]
    sample["output"]["choices"][0]["message"]["content"] = [
        {"type": "reasoning", "reasoning": "The answer is 3"},
        {"type": "text", "text": "attachment://abc"},
    ]
    sample["attachments"] = {"abc": "It is 18"}
    sample["metadata"] = {"category": "gain", "expected": "solve"}
    with zipfile.ZipFile(tmp_path / "old.eval", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("_journal/start.json", json.dumps({"eval": log["eval"]}))
        archive.writestr("samples/plain_epoch_1.json", json.dumps(sample))
    result = cli("import", "old.eval", "--json")
    assert result.json[0]["categories"]["gain"]["solved"] == 1
    assert (result.code, result.json[0]["missing"]) == (1, 7)
    with Ledger.open("ledger.db") as ledger:
        assert not ledger.run("latest").complete
        assert next(ledger.outcomes()).case.question == question


def test_a_reply_cut_off_by_the_token_limit_has_no_answer(cli, tmp_path):
    log = inspect_log()
    sample_of(log, "large")["output"]["choices"][0]["stop_reason"] = "max_tokens"
    (report,) = cli("import", save(tmp_path, json.dumps(log)), "--json").json
    assert outcomes(report)["large"] == "wrong"


def test_lm_evals_filters_make_one_case(cli):
    (report,) = cli("import", SAMPLES, "--json").json
    assert report["composer"] == "scripted"
    assert (report["metrics"]["cases_total"], report["metrics"]["correct"]) == (8, 4)
    graders = {d["gold"]: d["graders"] for d in report["differences"]}
    assert graders["1250"] == ["exact_match,strict-match"]
    assert len(graders["29"]) == 2


def test_lm_evals_doc_id_is_not_the_key(cli, tmp_path):
    rows = [json.loads(line) | {"doc_id": 0} for line in SAMPLES.read_text().splitlines()]
    path = save(tmp_path, jsonl(reversed(rows)), f"org__model/{SAMPLES.name}")
    (shuffled,) = cli("import", path, "--json").json
    assert shuffled["composer"] == "org/model"
    assert outcomes(shuffled) == outcomes(cli("import", SAMPLES, "--json").json[0])


def test_gsm8ks_model_solutions(cli, data_dir):
    reports = cli("import", data_dir / "gsm8k-model-solutions-100.jsonl", "--json").json
    assert {report["composer"]: report["metrics"]["correct"] for report in reports} == {
        "6b_finetuning": 21,
        "6b_verification": 34,
        "175b_finetuning": 34,
        "175b_verification": 58,
    }
    assert not any(report["differences"] for report in reports)


def test_a_solution_with_no_answer_line_is_wrong(cli, tmp_path):
    row = {
        "question": "Q?",
        "ground_truth": "4 + 1 = 5\nA: 5",
        "whole": {"is_correct": True, "solution": "4 + 1 = 5\nA: 5.0"},
        "cut": {"is_correct": False, "solution": "4 + 1 = 5"},
    }
    path = save(tmp_path, jsonl([row]))
    reports = cli("import", path, "--json").json
    assert [(r["composer"], r["metrics"]["correct"]) for r in reports] == [("whole", 1), ("cut", 0)]
    assert cli("import", path, "--composer", "both").code == 2


def test_importing_again_adds_nothing(cli, db, ledger, tmp_path):
    files = FIXTURES / "inspect.eval", SAMPLES
    cli("import", *files, "--db", db)
    before = ledger.status().position
    assert before == 3 * (8 + 2)
    copy = save(tmp_path, gzip.compress(files[0].read_bytes()), "renamed.gz")
    result = cli("import", *files, copy, "--db", db)
    assert result.code == 1 and "nothing was added" in result.err
    assert ledger.status().position == before


def test_an_interrupted_import_finishes_when_repeated(cli, db, ledger, monkeypatch):
    def interrupt(done, total):
        raise KeyboardInterrupt

    monkeypatch.setattr(recording, "BATCH_CASES", 3)
    (run,) = read_runs(SAMPLES)
    with pytest.raises(KeyboardInterrupt):
        recording.record_imported(ledger, run, interrupt)
    assert not ledger.run(run.id).complete
    (resumed,) = cli("import", SAMPLES, "--db", db, "--json").json
    (unbroken,) = cli("import", SAMPLES, "--db", "other.db", "--json").json
    assert resumed["added"] == 5 and ledger.run(run.id).complete
    assert resumed["case_details"] == unbroken["case_details"]


def damaged_files():
    archive, log = (FIXTURES / "inspect.eval").read_bytes(), inspect_log()
    row = json.loads(SAMPLES.read_text().splitlines()[0])
    yield archive[:-100], "cut short"
    yield archive[:1000] + bytes(200) + archive[1200:], "damaged"
    yield json.dumps(log, indent=2)[:-900], "not valid JSON"
    yield json.dumps(log | {"samples": None}), "no answers"
    yield json.dumps(log | {"samples": [{"id": 1}]}), "'input' is missing"
    yield json.dumps(log | {"samples": [log["samples"][0] | {"target": "5%"}]}), "epoch 1: gold"
    yield jsonl([row | {"resps": [[["-1.5", "False"]], [["-2", "False"]]]}]), "generate_until"
    yield jsonl([row | {"doc": {"ask": "Q?"}}]), "--map question"
    yield jsonl([row]) + '{"doc_id": 1, "do', ":2: not valid JSON"
    yield next(FIXTURES.glob("results_*")).read_text(), "--log_samples"


def test_one_damaged_file_stops_the_whole_import(cli, tmp_path):
    shutil.copy(SAMPLES, "good.jsonl")
    for content, message in damaged_files():
        result = cli("import", "good.jsonl", save(tmp_path, content))
        assert result.code == 2 and message in result.err
        assert not (tmp_path / "ledger.db").exists()


def test_a_bad_row_of_model_solutions_counts_once(cli, tmp_path):
    row = {"ground_truth": "A: 5", "big": {"solution": "A: 5"}, "small": {"solution": "A: 4"}}
    file = tmp_path / "solutions.jsonl"
    file.write_text("\n".join(json.dumps(row | {"question": text}) for text in ("Q?", "")))
    reports = cli("import", file, "--skip-invalid", "--json").json
    assert [report["run"]["skipped_rows"] for report in reports] == [1, 1]
