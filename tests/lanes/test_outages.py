"""A composer that raises Unavailable is not blamed, in any mode."""

import asyncio
import os
from pathlib import Path

import pytest

from ledger import Ledger, Unavailable
from ledger_runners import record_run, run_lane
from tests.lanes.unruly import NAME, rows


@pytest.mark.parametrize(
    "mode",
    [{}, {"threads": 4}, {"composer": f"{NAME}_later"}, {"workers": 2, "timeout": 60}],
)
def test_the_run_stops_soon_with_no_wrong_and_resume_does_the_rest(mode, project):
    cases, config = rows(*["log"] * 30, *["remote"] * 270), {"composer": NAME} | mode
    project("down", "")
    with Ledger.open(":memory:") as ledger:
        with pytest.raises(Unavailable, match="an outage stopped the run: it is down"):
            record_run(ledger, cases, config=config)
        run = ledger.run("latest")
        answered = Path("calls.log").read_text().split()
        assert (run.complete, run.correct, run.wrong) == (False, len(answered), 0)
        assert len(answered) >= 14 and len(Path("down").read_text()) <= 16

        os.remove("down")
        assert record_run(ledger, cases, config=config, resume=True) == run.run_id
        assert sorted(map(int, Path("calls.log").read_text().split())) == list(range(300))
        unbroken = run_lane(cases, config={"composer": NAME})
        assert ledger.report(run.run_id).canonical_bytes() == unbroken.canonical_bytes()


def test_an_outage_inside_a_task_group_is_one_too_and_other_errors_are_wrongs():
    async def fetch(question):
        raise Unavailable("down") if question.startswith("remote") else ConnectionError("reset")

    async def composer(question):
        async with asyncio.TaskGroup() as group:
            group.create_task(fetch(question))

    assert run_lane(rows("other"), config={"composer": composer}).metrics["errors"] == 1
    with pytest.raises(Unavailable, match="down"):
        run_lane(rows("remote"), config={"composer": composer})
