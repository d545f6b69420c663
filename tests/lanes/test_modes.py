"""Where a composer runs changes nothing in the report."""

import os
import shutil
import socket
from pathlib import Path

import pytest

from ledger import Conflict, Unavailable
from ledger_runners import LaneConfig, run_lane
from ledger_runners.lanes.lane import Lane
from ledger_runners.lanes.suites import as_suite
from tests.lanes.unruly import KINDS, NAME, is_running, obey, rows, wait_until

LATER = f"{NAME}_later"
SOFT = rows(*["echo", "refuse", "miss", "rich", "raise", "recurse", "quit", "junk"] * 5)
HARD = rows("echo", "exit", "echo", "spin", "echo", "segfault", "killed-once", "echo")
HARD_REASONS = {
    "c1": "crash: its process exited with status 3",
    "c3": "timeout: no answer within 0.5 s",
    "c5": "crash: its process was killed by SIGSEGV",
}


def reasons(report):
    return {r["case_id"]: r["reason"] for r in report.case_details if r["outcome"] != "correct"}


def in_process(cases):
    return run_lane(cases, config={"composer": obey}).canonical_bytes()


@pytest.mark.parametrize(
    "config",
    [
        {"composer": NAME, "threads": 4},
        {"composer": LATER},
        {"composer": NAME, "workers": 2},
        {"composer": LATER, "workers": 2, "threads": 3, "timeout": 60},
        {"composer": lambda question: obey(question), "workers": 1},
    ],
)
def test_every_mode_gives_the_same_bytes(config):
    assert run_lane(SOFT, config=config).canonical_bytes() == in_process(SOFT)


@pytest.mark.parametrize("config", [{"composer": NAME}, {"composer": LATER, "threads": 2}])
def test_a_hang_or_a_crash_costs_its_own_case_and_a_kill_from_outside_none(config, project):
    report = run_lane(HARD, config=config | {"timeout": 0.5})
    assert reasons(report) == HARD_REASONS
    assert report.metrics["correct"] == 5 and os.path.exists("killed")


def test_a_case_that_gets_its_worker_killed_every_time_is_blamed_in_the_end():
    report = run_lane(rows("killed", "echo"), config={"composer": NAME, "workers": 1})
    assert reasons(report) == {"c0": "crash: its process was killed by SIGKILL"}


def test_one_hung_thread_makes_no_other_case_run_twice(project):
    cases = rows("sleep", *["log"] * 9)
    report = run_lane(cases, config={"composer": NAME, "threads": 3, "timeout": 1})
    assert reasons(report) == {"c0": "timeout: no answer within 1 s"}
    assert sorted(Path("calls.log").read_text().split()) == list("123456789")


def test_questions_larger_than_a_socket_buffer_get_through():
    cases = rows(*["echo " + "long " * 200_000] * 3)
    assert run_lane(cases, config={"composer": NAME, "workers": 1}).metrics["correct"] == 3


def test_a_worker_ends_cleanly_and_takes_its_children_with_it(project):
    project(
        "parent.py",
        """
        import atexit, pathlib, subprocess
        atexit.register(pathlib.Path("saved").touch)
        def f(question): return subprocess.Popen(["sleep", "600"]).pid
        """,
    )
    report = run_lane(rows("echo"), config={"composer": "parent:f", "workers": 1})
    assert os.path.exists("saved")
    wait_until(lambda: not is_running(report.case_details[0]["actual_answer"]))


def test_a_replacement_worker_never_runs_edited_code(project):
    source = project("edited.py", "import os\ndef f(question): os._exit(1)")
    lane = Lane(as_suite(rows("echo", "echo")), LaneConfig(composer="edited:f", workers=1))
    source.write_text("def f(question): return 1")
    with pytest.raises(Conflict, match="source changed during the run"):
        list(lane.results(None))
    lane.close()


KILLER = """
    import os, pathlib, signal
    from . import helper
    def f(question):
        marker = pathlib.Path({marker!r})
        if question == "echo 20" and not marker.exists():
            marker.write_text(str(os.getpid()))
            os.kill(os.getppid(), signal.SIGKILL)
            signal.pause()
        if question.startswith("exit"):
            os._exit(3)
        return helper.number(question)
"""
HELPER = """
    import pathlib
    def number(question):
        return int(question.split()[-1]) * int((pathlib.Path(__file__).parent / "k").read_text())
"""


def test_a_dask_cluster_gives_the_same_bytes_though_a_worker_is_killed(project, tmp_path):
    distributed = pytest.importorskip("distributed")
    marker, cases = tmp_path / "marker", rows(*["echo"] * 60, "exit")
    project("shipped/__init__.py", "")
    project("shipped/main.py", KILLER.format(marker=str(marker)))
    project("shipped/helper.py", HELPER)
    project("shipped/k", "1")
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        local_directory=str(tmp_path / "dask"),
        silence_logs=50,
    ) as cluster:
        config = {"composer": "shipped.main:f", "dask": cluster.scheduler_address}
        on_cluster = run_lane(cases, config=config)
        wait_until(lambda: not is_running(int(marker.read_text())))
        at_home = run_lane(cases, config={"composer": "shipped.main:f", "workers": 1})
        assert on_cluster.canonical_bytes() == at_home.canonical_bytes()
        assert reasons(at_home) == {"c60": "crash: its process exited with status 3"}

        remote = {"composer": NAME, "dask": cluster.scheduler_address}
        kinds = run_lane(KINDS, config=remote)
        assert (kinds.canonical_bytes(), kinds.cost) == (in_process(KINDS), {"tokens": 15})
        project("down", "")
        with pytest.raises(Unavailable, match="it is down"):
            run_lane(rows(*["remote"] * 200), config=remote)
        assert len(Path("down").read_text()) <= 2

        # With the package gone, a new worker is like a machine that never had it.
        lane = Lane(as_suite(rows("exit", "exit", "echo")), LaneConfig(**config))
        shutil.rmtree("shipped")
        cluster.scale(0)
        wait_until(lambda: not cluster.workers)
        cluster.scale(1)
        results = sorted(each for some in lane.results(None) for each in some)
        lane.close()
        assert [each.attempt.answer for each in results] == [None, None, "2"]


def test_a_scheduler_that_is_not_there_is_one_clear_error():
    pytest.importorskip("distributed")
    impatient = pytest.importorskip("dask.config").set({"distributed.comm.timeouts.connect": 0.2})
    with (
        impatient,
        socket.socket() as reserved,
        pytest.raises(Unavailable, match="cannot reach the Dask"),
    ):
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        run_lane(rows("echo"), config={"composer": NAME, "dask": address})
