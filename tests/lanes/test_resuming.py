import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from ledger import Attempt, Case, Conflict, Ledger, NotFound, Pattern, Reading
from ledger_runners import record_run, run_lane
from tests.lanes.unruly import NAME, is_running, obey, rows, suite_file, wait_until

WORDS = ("log", "log", "interrupt-once", "log", "miss")
CONFIG = {"composer": obey}


def calls():
    return Path("calls.log").read_text().split()


def interrupted(ledger, cases, config):
    with pytest.raises(KeyboardInterrupt):
        record_run(ledger, cases, config=config)
    return ledger.run("latest")


def test_a_resumed_run_does_only_what_is_missing(ledger, project):
    cases = rows(*WORDS)
    run = interrupted(ledger, cases, CONFIG)
    assert (run.complete, run.correct) == (False, 2)
    for resume in (True, True, run.run_id[:6]):
        assert record_run(ledger, cases, config=CONFIG, resume=resume) == run.run_id
    assert calls() == ["0", "1", "3"]
    unbroken = run_lane(cases, config=CONFIG)
    assert ledger.report(run.run_id).canonical_bytes() == unbroken.canonical_bytes()


@pytest.mark.parametrize(
    ("words", "change", "message"),
    [
        (WORDS[:-1], {}, "cases have changed"),
        (WORDS, {"version": "2"}, r"its version was \w+, and is now 2"),
        (WORDS, {"trust": 0.8}, "its trust was off, and is now θ = 0.8"),
    ],
)
def test_other_work_cannot_resume_it(project, words, change, message):
    with Ledger.open(":memory:") as ledger:
        with pytest.raises(NotFound, match="no run of"):
            record_run(ledger, rows(*WORDS), config=CONFIG, resume=True)
        interrupted(ledger, rows(*WORDS), CONFIG)
        end = ledger.catch_up()
        with pytest.raises(Conflict, match=message):
            record_run(ledger, rows(*words), config=CONFIG | change, resume=True)
        assert ledger.catch_up() == end


def test_a_gated_run_resumes_against_the_snapshot_that_it_began_with(ledger, project):
    gets = Pattern("gets", "add", "same_unit")

    def composer(question):
        return Attempt(obey(question), [Reading(obey(question), [gets])])

    names = {"composer": "mine", "version": "1"}
    attempt = Attempt(1, [Reading(1, [gets])])
    ledger.record_cases([(Case("q", 1, template=f"t{n}"), attempt) for n in range(10)], **names)
    config = {"composer": composer, "name": "mine", "version": "1", "trust": 0.6}
    run = interrupted(ledger, rows("echo", "interrupt-once"), config)
    ledger.record_case(Case("trap", 2, expected="refuse"), attempt, **names)
    with pytest.raises(Conflict, match=r"margin 0\.05.*margin 0\.2"):
        record_run(
            ledger, rows("echo", "interrupt-once"), config=config | {"margin": 0.2}, resume=True
        )
    record_run(ledger, rows("echo", "interrupt-once"), config=config, resume=True)
    assert ledger.run(run.run_id).correct == 2
    assert ledger.run(record_run(ledger, rows("echo"), config=config)).refused == 1


def test_no_more_than_two_thousand_answers_wait_to_be_saved():
    with Ledger.open(":memory:") as ledger:
        unsaved = []

        def watch(done, total):
            if done % 700 == 0:
                unsaved.append(done - ledger.run("latest").correct)

        record_run(ledger, rows(*["echo"] * 2100), config=CONFIG, progress=watch)
    assert len(unsaved) == 3 and max(unsaved) < 2000


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_stopped_command_leaves_no_worker_and_resumes(stop, status, cli, project):
    file = suite_file("log", "log", "spin-once", "log")
    command = ["run", file, "--composer", NAME, "--composer-version", "1", "--json"]
    with (
        Ledger.open("ledger.db") as ledger,
        subprocess.Popen(
            [sys.executable, "-m", "ledger_runners", *command],
            env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            stderr=subprocess.PIPE,
        ) as process,
    ):
        try:
            # The first two must be saved by the clock, since no later result comes to push them.
            wait_until(lambda: os.path.exists("spinning") and ledger.run("latest").correct == 2)
        finally:
            process.send_signal(stop)
        assert process.wait(60) == status
        worker = int(Path("spinning").read_text())
        try:
            wait_until(lambda: not is_running(worker), 10)
        except AssertionError:
            os.kill(worker, signal.SIGKILL)
            raise
        assert (b"--resume" in process.stderr.read()) == (stop == signal.SIGINT)
        resumed = cli(*command, "--resume")
        assert (resumed.code, resumed.json["metrics"]["correct"]) == (0, 4)
        assert calls() == ["0", "1", "3"] and len(ledger.runs()) == 1
