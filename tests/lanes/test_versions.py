import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

import ledger_runners
from ledger import Case, InvalidInput, Ledger
from ledger_runners import record_run, trusted
from ledger_runners.composers import BUILT_IN
from ledger_runners.lanes.loading import load
from ledger_runners.lanes.versions import files_of, name_of, version_of

FILES = {
    "mine.py": """
        import json, pathlib
        import pytest
        from ledger import Attempt
        from kit.rules import apply
        WORDS = (pathlib.Path(__file__).parent / "lists" / "words.txt").read_text()
        def f(question):
            import late, loose.part
            return apply(question)
    """,
    "late.py": """
        import json
        def remember(): json.dump(json.load(open("memo.json")), open("memo.json", "w"))
    """,
    "lists/words.txt": "gets\nloses\n",
    "loose/part.py": "",
    "kit/__init__.py": "",
    "kit/rules.py": "from . import base\nfrom .plugins import ALL\ndef apply(question): return 1",
    "kit/base.py": "from .rules import *",
    "kit/plugins/__init__.py": "import pkgutil\nALL = list(pkgutil.iter_modules(__path__))",
    "kit/plugins/rates.py": "from ..units import *",
    "kit/units.py": "",
    "kit/data/verbs.json": "[]",
}
BYSTANDERS = [
    "ledger.db",
    "report.json",
    "memo.json",
    "other.py",
    "kit/unused.py",
    "kit/ledger.db-wal",
    "kit/run.log",
    "kit/.base.py.swp",
    "kit/__pycache__/base.cpython-311.pyc",
    "kit/answers_cache.json",
    "kit/outputs/run.json",
]


@pytest.fixture
def version(project):
    for name, text in FILES.items():
        project(name, text)
    return version_of("mine:f")


def test_an_edit_to_any_part_starts_a_new_version(version, tmp_path):
    assert set(files_of("mine:f")) == set(FILES)
    versions = {version}
    for name in FILES:
        with open(tmp_path / name, "a") as file:
            file.write("\n# edited\n")
        versions.add(version_of("mine:f"))
    assert len(versions) == len(FILES) + 1


def test_outputs_caches_and_unused_modules_do_not(version, project):
    for name in BYSTANDERS:
        project(name, "1")
    assert version_of("mine:f") == version


def test_another_folder_and_other_line_endings_do_not(version, tmp_path, monkeypatch):
    for name in FILES:
        copy = tmp_path / "else where" / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes((tmp_path / name).read_bytes().replace(b"\n", b"\r\n"))
    monkeypatch.chdir(tmp_path / "else where")
    assert version_of("mine:f") == version


def test_a_function_has_the_name_and_version_that_the_command_gives_it(version):
    assert (name_of(load("mine:f")), version_of(load("mine:f"))) == ("mine:f", version)
    assert name_of(BUILT_IN["chain"]) == "chain"
    assert version_of(BUILT_IN["chain"]) == version_of("chain")


def test_the_built_ins_have_one_version_wherever_they_are_installed(project, tmp_path):
    project("wrap.py", "from ledger_runners.composers.pipeline import reader")
    installed = tmp_path / "site-packages/ledger_runners"
    shutil.copytree(ledger_runners.__path__[0], installed)

    def versions_there():
        script = (
            f"import sys; sys.path.insert(0, {str(installed.parent)!r});"
            "from ledger_runners.lanes.versions import version_of as v;"
            "print(v('reader'), v('wrap:reader'))"
        )
        return subprocess.check_output([sys.executable, "-c", script], text=True).split()

    here = [version_of("reader"), version_of("wrap:reader")]
    assert versions_there() == here
    next((installed / "composers").rglob("*.txt")).write_text("edited")
    assert not set(versions_there()) & set(here)


def test_callables_of_one_file_differ_by_their_code_and_what_they_hold():
    def make(factor):
        return lambda question: factor

    def scaled(question, factor):
        return factor

    class Model:
        def __init__(self, name):
            self.name, self.cache = name, {}

        def __call__(self, question):
            self.cache[question] = 1

    def variants():
        functions = [make(2), make(3), lambda question: 2, lambda question: 3]
        return [*functions, *(partial(scaled, factor=n) for n in (2, 3)), Model("a"), Model("b")]

    used = variants()
    for composer in used:
        composer("a question")
    assert list(map(version_of, used)) == list(map(version_of, variants()))
    assert len(set(map(version_of, used))) == len(used)


def test_a_notebook_function_changes_with_the_helpers_that_it_calls():
    def cell(source):
        names = {"__name__": "notebook"}
        exec(f"{source}\ndef f(question): return helper()", names)
        return version_of(names["f"])

    assert cell("def helper(): return 1") == cell("def helper(): return 1")
    assert cell("def helper(): return 1") != cell("def helper(): return 2")


def test_partials_differ_by_the_lists_and_dicts_that_they_are_given():
    def settings():
        looped = [1]
        looped.append(looped)
        nested = [[[1], 2], [1, [2]], ([1], 2), {"a": {"b": 1}}, {"a": {"b": 2}}, looped]
        plain = [[], {}, [1, 2], [2, 1], ["1", "2"], {1, 2}, {"a": 1, "b": 2}, {"a": 2, "b": 1}]
        return [*plain, *nested, Path("a"), Path("b"), SimpleNamespace(t=0), SimpleNamespace(t=1)]

    for make in (lambda each: partial(max, default=each), lambda each: partial(max, each)):
        versions = [version_of(make(each)) for each in settings()]
        assert len(set(versions)) == len(versions)
        assert versions == [version_of(make(each)) for each in settings()]
        assert version_of(make({"b": 2, "a": 1})) == version_of(make({"a": 1, "b": 2}))


TUNED = """
    import functools, os, pathlib, time
    STEP = int(os.environ["STEP"])
    def plain(question, options=None): return 1
    def make(step): return lambda question: step
    class Stepper:
        def __init__(self, step): self._step, self.started = step, time.time_ns()
        def __call__(self, question): return self._step
    options = {"steps": [STEP], "words": {"a", "b", "c"}, "file": pathlib.Path(__file__).parent}
    bound, closed, made = functools.partial(plain, options=options), make(STEP), Stepper(STEP)
    method, alias = made.__call__, functools.cache(plain)
"""


def recorded(name, workers):
    with Ledger.open(":memory:") as ledger:
        config = {"composer": name, "workers": workers}
        run = ledger.run(record_run(ledger, [Case("a", 1)], config=config))
        return run.version, ledger.snapshot(composer=name)


@pytest.mark.parametrize("name", ["tuned:bound", "tuned:closed", "tuned:made", "tuned:method"])
def test_a_named_composer_has_a_version_for_what_it_was_made_with(project, monkeypatch, name):
    project("tuned.py", TUNED)
    monkeypatch.setenv("STEP", "2")
    other, others_evidence = recorded(name, workers=1)
    monkeypatch.setenv("STEP", "3")
    monkeypatch.chdir(project("moved/tuned.py", TUNED).parent)
    version, evidence = recorded(name, workers=1)
    assert version != other
    assert "tuned" not in sys.modules  # only the worker pays for loading it

    monkeypatch.chdir("..")
    assert recorded(name, workers=0)[0] == version
    for composer in (name, load(name)):
        trusted(composer, evidence, 0)
        with pytest.raises(InvalidInput, match="any_version"):
            trusted(composer, others_evidence, 0)


@pytest.mark.parametrize("name", ["tuned:plain", "tuned:alias"])
def test_a_named_function_has_the_version_of_its_files(project, monkeypatch, name):
    project("tuned.py", TUNED)
    monkeypatch.setenv("STEP", "2")
    assert recorded(name, workers=0)[0] == version_of(name)
