import gzip
import json

from ledger.domain.numbers import canonical
from ledger_runners.formats.extraction import extract_answer


def test_letters_agree_with_the_publishers_wherever_the_model_chose(data_dir):
    rows = json.loads(gzip.decompress((data_dir / "mmlu-pro-outputs-300.json.gz").read_bytes()))
    differing = []
    for row in rows:
        options = (f"\n{chr(65 + n)}. {text}" for n, text in enumerate(row["options"]))
        question = row["question"] + "".join(options)
        letter = extract_answer(row["generated_text"], question=question, kind="label").answer
        assert letter in (None, row["pred"])
        if (letter == row["answer"]) != (row["pred"] == row["answer"]):
            differing.append(row)
    assert len(differing) <= len(rows) / 100


def test_numbers_get_the_publishers_verdicts(data_dir):
    for line in (data_dir / "gsm8k-model-solutions-100.jsonl").read_text().splitlines():
        row = json.loads(line)
        question, gold = row.pop("question"), row.pop("ground_truth").rpartition("A:")[2]
        for model in row.values():
            answer = extract_answer(model["solution"], question=question).answer
            assert (answer == canonical(gold)) == model["is_correct"]
