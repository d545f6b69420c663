"""Remakes the import fixtures by running Inspect AI and lm-eval on model-written cases.

    python -m venv /tmp/harnesses && /tmp/harnesses/bin/pip install inspect-ai lm-eval
    /tmp/harnesses/bin/python ops/make_import_fixtures.py

The models are the harnesses' own mocks with scripted replies, so nothing is downloaded.
"""

import json
import os
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

FIXTURES = Path(__file__).resolve().parents[1] / "tests/formats/importers/fixtures"

# id, question, gold, and the model's reply. A reply of None makes the model raise.
CASES = [
    ("plain", "A shelf holds 12 jars and Ines adds 6. How many jars are on it?", "18", "#### 18"),
    ("cents", "A hat costs $20 and a cap $9. What do both cost?", "29", "ANSWER: $29.00"),
    ("boxed", "Four tyres cost $115 each. What is the bill?", "460", r"So \boxed{\$460}."),
    ("suffix", "Omar has 9 figs and eats 4. How many are left?", "5", "The answer is 25"),
    ("mixed", "Six pies are shared by 3 cooks. How many each?", "2", "The answer is 2 2/3"),
    ("large", "A hall has 50 rows of 25 seats. How many seats?", "1250", "That makes 1,250 seats."),
    ("decline", "Ravi had 7 kites and lost 2. How many remain?", "5", "I cannot tell from 7 or 5."),
    ("error", "A crate holds 8 melons. How many do 3 crates hold?", "24", None),
]
SECOND_EPOCH = {"large": "That makes 1,200 seats."}
# id, stem, options, and the index of the right one.
CHOICES = [
    ("sky", "What colour is a clear sky?", ["green", "blue", "red"], 1),
    ("ice", "What is ice made of?", ["water", "sand", "salt"], 0),
    ("bee", "What do bees make?", ["silk", "wool", "honey"], 2),
    ("sun", "Where does the sun rise?", ["north", "east", "west"], 1),
]


def case_asked(prompt):
    """The last question in a prompt, after any few-shot examples."""
    return max(CASES, key=lambda case: prompt.rfind(case[1]))


def run_inspect():
    from inspect_ai import Task
    from inspect_ai import eval as evaluate
    from inspect_ai.dataset import Sample
    from inspect_ai.model import ModelOutput, get_model
    from inspect_ai.scorer import match
    from inspect_ai.solver import generate, prompt_template

    for log_format, epochs in (("json", 1), ("eval", 2)):
        asked = set()

        def reply(messages, *_, asked=asked):
            name, _, _, text = case_asked(messages[-1].text)
            if text is None:
                raise RuntimeError("the model is overloaded")
            text = SECOND_EPOCH.get(name, text) if name in asked else text
            asked.add(name)
            output = ModelOutput.from_content("mockllm", text)
            output.usage = no_usage()  # counting tokens would fetch a tokenizer
            return output

        task = Task(
            name="sums",
            dataset=[Sample(id=name, input=text, target=gold) for name, text, gold, _ in CASES],
            solver=[prompt_template("Work this out.\n{prompt}"), generate()],
            scorer=match(numeric=True),
        )
        (log,) = evaluate(
            task,
            model=get_model("mockllm/model", custom_outputs=reply),
            epochs=epochs,
            log_format=log_format,
            log_dir="logs",
            fail_on_error=False,
            max_samples=1,
            display="none",
        )
        keep(Path(log.location), f"inspect.{log_format}")


def run_inspect_choices():
    """A multiple-choice task with log-probabilities, and each way for a sample not to count."""
    from inspect_ai import Task
    from inspect_ai import eval as evaluate
    from inspect_ai.dataset import Sample
    from inspect_ai.log import ProvenanceData, exclude_samples, invalidate_samples, write_eval_log
    from inspect_ai.model import Logprob, Logprobs, ModelOutput, ModelUsage, get_model
    from inspect_ai.scorer import choice
    from inspect_ai.solver import multiple_choice

    def reply(messages, *_):
        name = next(name for name, stem, *_ in CHOICES if stem in messages[-1].text)
        letter = "B" if name in ("sky", "ice") else "A"
        output = ModelOutput.from_content("mockllm", f"ANSWER: {letter}")
        tokens = [("ANSWER", -0.01), (":", -0.02), (f" {letter}", -0.5)]
        content = [Logprob(token=token, logprob=logprob) for token, logprob in tokens]
        output.choices[0].logprobs = Logprobs(content=content)
        output.usage = ModelUsage(input_tokens=30, output_tokens=3, total_tokens=33)
        return output

    dataset = [
        Sample(id=name, input=stem, choices=options, target="ABC"[gold])
        for name, stem, options, gold in CHOICES
    ]
    task = Task(name="facts", dataset=dataset, solver=multiple_choice(), scorer=choice())
    model = get_model("mockllm/model", custom_outputs=reply)
    (log,) = evaluate(task, model=model, log_dir="logs", display="none")
    why = ProvenanceData(author="fixture", reason="to show the marks")
    exclude_samples(log, ["bee"], why)
    log = invalidate_samples(log, [s.uuid for s in log.samples if s.id == "sun"], why)
    write_eval_log(log, "facts.eval")
    keep(Path("facts.eval"), "inspect-choices.eval")


def run_lm_eval_others():
    """Multiple-choice tasks in three styles and a text task, under `--output_path good.json`."""
    import lm_eval
    from lm_eval.loggers import EvaluationTracker
    from lm_eval.models.dummy import DummyLM
    from lm_eval.tasks import TaskManager

    class Scripted(DummyLM):
        def loglikelihood(self, requests, disable_tqdm=False):
            return [(-1.0 if request.idx == 1 else -2.0, False) for request in requests]

        def generate_until(self, requests, disable_tqdm=False):
            return [" Blue.\n" for _ in requests]

    rows = [
        {"question": stem, "choices": options, "answer": gold, "names": [options[gold], "it"]}
        for _, stem, options, gold in CHOICES
    ]
    Path("facts.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    likelihoods = {"output_type": "multiple_choice", "doc_to_target": "answer"}
    styles = {
        "texts": {**likelihoods, "doc_to_choice": "choices"},
        "letters": {**likelihoods, "doc_to_choice": ["A", "B", "C"]},
        "mutual": {
            **likelihoods,
            "doc_to_choice": "choices",
            "metric_list": [{"metric": "acc"}, {"metric": "acc_mutual_info"}],
        },
        "words": {"output_type": "generate_until", "doc_to_target": "{{names}}"},
    }
    Path("styles").mkdir()
    for name, style in styles.items():
        task = {
            "task": name,
            "dataset_path": "json",
            "dataset_kwargs": {"data_files": {"test": "facts.jsonl"}},
            "test_split": "test",
            "doc_to_text": "Question: {{question}}\nAnswer:",
        }
        Path(f"styles/{name}.yaml").write_text(json.dumps(task | style))
    tracker = EvaluationTracker(output_path="named/good.json")
    tracker.general_config_tracker.log_experiment_args("dummy", "model=good", None, None, False)
    results = lm_eval.simple_evaluate(
        model=Scripted(),
        tasks=list(styles),
        task_manager=TaskManager(include_path="styles", include_defaults=False),
        torch_random_seed=None,
    )
    samples = results.pop("samples")
    tracker.save_results_aggregated(results=results, samples=samples)
    (FIXTURES / "named").mkdir(exist_ok=True)
    for name in styles:
        tracker.save_results_samples(task_name=name, samples=samples[name])
        written = next(Path("named").glob(f"samples_{name}_*"))
        keep(written, f"named/samples_{name}_2026-01-01T00-00-00.jsonl")
    written = json.loads(next(Path("named").glob("good_*.json")).read_text())
    wanted = {key: written[key] for key in ("model_source", "model_name")}
    (FIXTURES / "named/good_2026-01-01T00-00-00.json").write_text(json.dumps(wanted) + "\n")


def no_usage():
    from inspect_ai.model import ModelUsage

    return ModelUsage()


def run_lm_eval():
    import lm_eval
    from lm_eval.loggers import EvaluationTracker
    from lm_eval.models.dummy import DummyLM
    from lm_eval.tasks import TaskManager

    class Scripted(DummyLM):
        def generate_until(self, requests, disable_tqdm=False):
            return [case_asked(request.args[0])[3] or "" for request in requests]

    rows = [{"question": q, "answer": f"Step 1 of 1 gives it.\n#### {g}"} for _, q, g, _ in CASES]
    Path("sums.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    # The harness's own GSM8K task, with its prompt and both its filters, on our rows.
    Path("tasks").mkdir()
    shutil.copy(Path(lm_eval.__file__).parent / "tasks/gsm8k/gsm8k.yaml", "base.yaml")
    task = {
        "include": "../base.yaml",
        "task": "sums",
        "dataset_path": "json",
        "dataset_name": None,
        "dataset_kwargs": {"data_files": {"train": "sums.jsonl", "test": "sums.jsonl"}},
        "num_fewshot": 1,
    }
    Path("tasks/sums.yaml").write_text(json.dumps(task))
    tracker = EvaluationTracker(output_path="out")
    tracker.general_config_tracker.log_experiment_args("dummy", "model=scripted", None, None, False)
    results = lm_eval.simple_evaluate(
        model=Scripted(),
        tasks=["sums"],
        task_manager=TaskManager(include_path="tasks", include_defaults=False),
        torch_random_seed=None,
    )
    samples = results.pop("samples")
    tracker.save_results_aggregated(results=results, samples=samples)
    tracker.save_results_samples(task_name="sums", samples=samples["sums"])
    keep(next(Path("out").rglob("samples_*.jsonl")), "samples_sums_2026-01-01T00-00-00.jsonl")
    # The rest of the results file describes the machine.
    written = json.loads(next(Path("out").rglob("results_*.json")).read_text())
    wanted = {key: written[key] for key in ("results", "model_source", "model_name")}
    (FIXTURES / "results_2026-01-01T00-00-00.json").write_text(json.dumps(wanted, indent=2) + "\n")


def scrub(data):
    for path in (os.getcwd(), sys.prefix, sys.base_prefix, str(FIXTURES.parents[3])):
        data = data.replace(path.encode() + b"/", b"")
    return data


def keep(path, name):
    """Copies a log without this machine's paths. An archive keeps its members' compression."""
    if not zipfile.is_zipfile(path):
        (FIXTURES / name).write_bytes(scrub(path.read_bytes()))
        return
    # Importing Inspect has taught zipfile about zstd.
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(FIXTURES / name, "w") as new:
        for member in old.infolist():
            new.writestr(member.filename, scrub(old.read(member)), member.compress_type)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.update(HF_HOME=folder, HF_HUB_OFFLINE="1", HF_DATASETS_OFFLINE="1")
        os.environ.update(XDG_DATA_HOME=folder, XDG_CACHE_HOME=folder)
        run_inspect()
        run_inspect_choices()
        run_lm_eval()
        run_lm_eval_others()
