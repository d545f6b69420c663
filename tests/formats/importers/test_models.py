"""Importing classifiers and language models: kinds, samples, confidence, signals and cost."""

import json
import math
from pathlib import Path

import pytest

from ledger import Attempt, Case, Ledger
from tests.formats.saves import jsonl, save

FIXTURES = Path(__file__).parent / "fixtures"


def counts(report):
    return tuple(report["metrics"][name] for name in ("correct", "wrong", "refused", "errors"))


def records(db="ledger.db"):
    with Ledger.open(db) as ledger:
        return list(ledger.outcomes())


def inspect_log(tmp_path, *edits, **spec):
    """The real log, with one sample for each edit of its first correct one."""
    log = json.loads((FIXTURES / "inspect.json").read_text())
    plain = next(sample for sample in log["samples"] if sample["id"] == "plain")
    log["samples"] = [plain | {"id": number} | edit for number, edit in enumerate(edits)]
    log["eval"] |= {"dataset": {}, **spec}
    return save(tmp_path, json.dumps(log), "log.json")


def said(text, stop_reason="stop"):
    return {"output": {"completion": text, "choices": [{"stop_reason": stop_reason}]}}


@pytest.mark.parametrize(
    ("name", "flags", "expected"),
    [
        (
            "clinc150-answers.csv.gz",
            ["--unanswerable", "oos"],
            {"correct": 6581, "unanswerable": 1200},
        ),
        ("sentiment-pairs.csv.gz", [], {"correct": 2 * 107 + 138}),
        ("mmlu-pro-outputs-300.json.gz", [], {"correct": 128, "errors": 0}),
    ],
)
def test_public_answers_as_published(cli, data_dir, name, flags, expected):
    (report,) = cli("import", data_dir / name, *flags, "--json").json
    assert {key: report["metrics"][key] for key in expected} == expected


def test_zeroeval_as_published(cli, data_dir):
    reports = cli("import", data_dir / "zeroeval-outputs-100.json.gz", "--json").json
    assert [report["metrics"]["cases_total"] for report in reports] == [100] * 3
    assert (reports[0]["composer"], reports[0]["rules"]) == ("google/gemma-2-2b-it", {"json": 100})


def test_scores_survive_import_and_export(cli, db, tmp_path):
    table = (
        "text;label;prediction;confidence;signals.votes;signals.topic;cost.tokens;latency\n"
        "Lost it;card;Card;0,93;4;cards;120;7\n"
        "Hello;oos;oos;12%;1;;30;7\n"
    )
    result = cli("import", save(tmp_path, table), "--unanswerable", "oos", "--db", db, "--json")
    assert counts(result.json[0]) == (1, 0, 1, 0) and "ignored columns: latency" in result.err
    expected = [
        (0.93, {"topic": "cards", "votes": 4}, {"tokens": 120}),
        (0.12, {"votes": 1}, {"tokens": 30}),
    ]
    for name in "out.csv", "out.jsonl":
        cli("export", "outcomes", "-o", name, "--db", db)
        cli("import", name, "--db", f"{name}.db")
    for each in db, "out.csv.db", "out.jsonl.db":
        found = records(each)
        assert [
            (r.attempt.confidence, r.attempt.signals, r.attempt.cost) for r in found
        ] == expected
        assert [(r.case.kind, r.case.gold) for r in found] == [("label", "card"), ("label", None)]


@pytest.mark.parametrize("column", [{"confidence": "high"}, {"signals": 3}, {"cost": {"t": "x"}}])
def test_a_bad_score_names_its_row(cli, tmp_path, column):
    good = {"question": "Q?", "gold": 1, "prediction": 1, "confidence": 1, "signals": {"n": 1}}
    rows = [good | column, good]
    result = cli("import", save(tmp_path, jsonl(rows)))
    assert result.code == 2 and f":1: {next(iter(column))}" in result.err


def test_a_choice_is_read_from_a_letter_an_index_its_text_or_a_sentence(cli, tmp_path):
    replies = ["A", 0, "red", "So the answer is (A).", "E"]
    row = {"question": "Which?", "choices": ["red", "green"], "gold": 0}
    path = save(tmp_path, jsonl(row | {"prediction": reply} for reply in replies))
    assert counts(cli("import", path, "--json").json[0]) == (4, 1, 0, 0)


def test_a_list_of_outputs_is_samples(cli, tmp_path):
    row = {"question": "Q?", "gold": 5, "output": ["#### 5", "It is 6"], "confidence": [0.9, 0.2]}
    reports = cli("import", save(tmp_path, jsonl([row])), "--json").json
    assert [(r["epoch"], counts(r)) for r in reports] == [(1, (1, 0, 0, 0)), (2, (0, 1, 0, 0))]
    assert [record.attempt.confidence for record in records()] == [0.9, 0.2]


def test_spellings_of_a_model_are_one_composer(cli, tmp_path):
    header = "model,question,gold,prediction\n"
    cli("import", save(tmp_path, header + "Ré,Q?,1,1\nRE\u0301,R?,1,1\n"))
    later = cli("import", save(tmp_path, header + "ré,S?,1,1\n"))
    assert {record.composer for record in records()} == {"Ré"} and "is taken for" in later.err


def test_inspects_choices_and_samples_that_do_not_count(cli):
    result = cli("import", FIXTURES / "inspect-choices.eval", "--json")
    (report,) = result.json
    assert (counts(report), report["missing"], report["differences"]) == ((1, 1, 0, 0), 2, [])
    assert not report["run"]["complete"] and "were invalidated" in result.err
    sky = next(record for record in records() if record.case.id == "sky")
    assert sky.case.question.endswith("sky?\nA. green\nB. blue\nC. red")
    assert (sky.attempt.confidence, sky.attempt.cost["tokens"]) == (math.exp(-0.5), 33)


@pytest.mark.parametrize(
    ("edit", "expected", "missing"),
    [
        ({"error": {"message": "CancelledError('stop')"}}, (1, 0, 0, 0), 1),
        (said("I will not.", "content_filter"), (1, 0, 1, 0), 0),
        ({"error": {"message": "ModelRefusalError('no')"}}, (1, 0, 1, 0), 0),
        (said("First, 12 + 6 = 18") | {"limit": {"type": "time"}}, (1, 1, 0, 1), 0),
        (said("ANSWER: 18") | {"limit": {"type": "token"}}, (2, 0, 0, 0), 0),
        ({"target": ["eighteen", "18"]}, (2, 0, 0, 0), 0),
        ({"metadata": {"expected": 18, "category": ["a"], "context": "Hm"}}, (2, 0, 0, 0), 0),
    ],
)
def test_an_inspect_sample(cli, tmp_path, edit, expected, missing):
    (report,) = cli("import", inspect_log(tmp_path, {}, edit), "--json").json
    assert (counts(report), report["missing"]) == (expected, missing)
    assert all(record.case.question.startswith("A shelf") for record in records())


def test_all_of_several_correct_choices_are_needed(cli, tmp_path):
    case = {"choices": ["2", "4", "5"], "target": ["A", "B"]}
    path = inspect_log(tmp_path, case | said("ANSWER: B, A"), case | said("ANSWER: A"))
    log = json.loads(path.read_text())
    log["plan"]["steps"] = [{"solver": "multiple_choice", "params": {"multiple_correct": True}}]
    (report,) = cli("import", save(tmp_path, json.dumps(log)), "--json").json
    assert counts(report) == (1, 1, 0, 0)


def test_an_inspect_version_follows_the_checkpoint_and_not_the_transport(cli, tmp_path):
    def version(**spec):
        return cli("import", inspect_log(tmp_path, {}, **spec), "--json").json[0]["version"]

    assert version() == version(model_generate_config={"timeout": 9}, model_args={"device": "cpu"})
    assert len({version(), *(version(model_args={"revision": step}) for step in "ab")}) == 3


@pytest.mark.parametrize("task", ["texts", "letters", "mutual"])
def test_lm_evals_likelihoods(cli, task):
    (report,) = cli("import", next(FIXTURES.glob(f"named/samples_{task}_*")), "--json").json
    assert (report["composer"], counts(report), report["differences"]) == ("good", (2, 2, 0, 0), [])
    first = records()[0]
    assert first.case.question == "What colour is a clear sky?\nA. green\nB. blue\nC. red"
    assert first.attempt.confidence == pytest.approx(math.e / (math.e + 2))


def test_lm_evals_requests_go_by_their_names_and_not_their_order(cli, tmp_path):
    path = next(FIXTURES.glob("named/samples_texts_*"))
    rows = [json.loads(line) for line in path.read_text().splitlines()]
    turned = [row | {"arguments": dict(reversed(row["arguments"].items()))} for row in rows]
    cli("import", save(tmp_path, jsonl(turned)))
    assert records()[0].case.question.endswith("A. green\nB. blue\nC. red")


def test_lm_evals_text_with_a_list_of_targets(cli):
    result = cli("import", next(FIXTURES.glob("named/samples_words_*")), "--json")
    assert counts(result.json[0]) == (1, 3, 0, 0) and "no stop reason" in result.err
    assert records()[0].case.golds == ("blue", "it")


def test_lm_evals_null_reply_stays_in_the_denominator(cli, tmp_path):
    row = {"doc_id": 0, "doc": {"question": "Q?"}, "target": "4", "resps": [[None]]}
    assert counts(cli("import", save(tmp_path, jsonl([row])), "--json").json[0]) == (0, 1, 0, 1)


def test_an_lm_eval_version_follows_the_prompting_of_its_own_task(cli, tmp_path):
    row = {"doc_id": 0, "doc": {"question": "Q?"}, "target": "4", "resps": [["4"]]}
    path = save(tmp_path, jsonl([row]), "samples_sums_2026-02-03T04-05-06.jsonl")

    def version(results):
        text = json.dumps({"model_name": "m"} | results)
        save(tmp_path, text, "results_2026-02-03T04-05-06.json")
        return cli("import", path, "--json").json[0]["version"]

    assert version({"n-shot": {"sums": 0, "other": 5}, "fewshot_as_multiturn": True}) == "imported"
    assert version({"n-shot": {"sums": 5}}) == version({"configs": {"sums": {"num_fewshot": 5}}})
    others = [{"n-shot": {"sums": shots}} for shots in (0, 3, 5)]
    others += [{"system_instruction": "Be brief."}, {"chat_template": "{{ messages }}"}]
    assert len(set(map(version, others))) == 5


def test_outputs_that_decline_draw_a_hint_of_the_refusal_flag(cli, tmp_path):
    path = save(tmp_path, "question,gold,output\nQ?,Oslo,I cannot say.\nR?,Rome,Rome\n")
    result = cli("import", path, "--json")
    assert counts(result.json[0]) == (1, 1, 0, 0)
    assert "1 output declined" in result.err and "--refusal" in result.err
    result = cli("import", path, "--refusal", "cannot say", "--json")
    assert counts(result.json[0]) == (1, 0, 1, 0) and "declined" not in result.err


@pytest.mark.parametrize("mark", ["", " (reader 2)"])
def test_a_file_that_was_read_otherwise_before_counts_once(cli, db, ledger, tmp_path, mark):
    row = {"question": "Q?", "gold": "2 + 3\n#### 5", "output": "#### 5", "confidence": 0.5}
    names = {"composer": "answers", "version": "imported", "run_id": "old"}
    ledger.start_run(**names, suite="answers", cases_total=1, source=f"table: answers.jsonl{mark}")
    ledger.record_case(Case("Q?", 5), Attempt(3, output="#### 5"), **names)
    ledger.complete_run("old")
    before = ledger.status().position
    path = save(tmp_path, jsonl([row]), "answers.jsonl")
    result = cli("import", path, "--db", db, "--json")
    assert (result.json[0]["run_id"], ledger.status().position) == ("old", before)
    assert "cue-ledger retract old" in result.err
    ledger.retract_run("old", by="me", reason="to read it again")
    assert counts(cli("import", path, "--db", db, "--json").json[0]) == (1, 0, 0, 0)


def test_a_certificate_gates_an_import(cli, tmp_path):
    rows = [
        {"question": f"Item {n}", "gold": "yes", "prediction": "yes" if n % 2 else "no"}
        | {"confidence": 0.9 if n % 2 else 0.1}
        for n in range(400)
    ]
    path = save(tmp_path, jsonl(rows), "mine.jsonl")
    cli("import", path)
    cli("calibrate", "--risk", "0.1", "--score", "confidence", "--save", "cert.json")
    result = cli("import", path, "--certificate", "cert.json", "--json")
    assert (result.code, counts(result.json[0])) == (0, (200, 0, 200, 0))
    assert result.json[0]["run"]["trust"]["certificate"]
    assert cli("import", path, "--certificate", "cert.json", "--json").json[0]["added"] == 0
    other = "import", path, "--certificate", "cert.json", "--composer-version", "2"
    assert (cli(*other).code, cli(*other, "--any-version").code) == (2, 0)


def test_an_exported_failure_does_not_come_back_as_a_refusal(cli, tmp_path):
    cli("import", save(tmp_path, "question,gold,output\nQ?,1,No idea\nR?,2,\n"))
    cli("export", "outcomes", "-o", "out.csv")
    assert counts(cli("import", "out.csv", "--db", "b.db", "--json").json[0]) == (0, 1, 1, 1)


def test_columns_of_words_called_confidence_and_signals_are_ignored(cli, db, tmp_path):
    table = "question,gold,answer,confidence,signals\nHow many?,3,3,high,none seen\n"
    result = cli("import", save(tmp_path, table), "--db", db, "--json")
    assert counts(result.json[0]) == (1, 0, 0, 0)
    assert "ignored columns: confidence, signals" in result.err
    mixed = cli("import", save(tmp_path, table + "How few?,2,2,0.5,\n"), "--db", db)
    assert mixed.code == 2 and ":2: confidence" in mixed.err
