import random
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from ledger import Attempt, Case, Ledger, NotFound, Reading
from ledger_runners import record_run, run_lane
from ledger_runners.analysis.calibration import calibrate, plot
from tests.analysis.calibration.worlds import attempted, sample

NAMES = {"composer": "mine", "version": "1"}
MIXED = sample({"sure": 1, "surer": 1, "shaky": 0.7}, 600, random.Random(1))


def calibrated(results, composer="mine", **options):
    with Ledger.open(":memory:") as ledger:
        ledger.record_cases(results, composer=composer, version="1")
        return calibrate(ledger, composer=composer, **options)


def test_it_equals_running_the_real_gate_on_a_ledger_without_each_template():
    sure, trap = (attempted("x", cue, True)[1].readings[0] for cue in ("sure", "trap"))
    groups = [
        [attempted(f"s{n}", "sure", True), attempted(f"s{n}", "trap", True)] for n in range(13)
    ]
    groups += [
        [attempted("both", "sure", True), attempted("both", "sure", False, id="other")],
        [
            attempted("pair", "trap", False, expected="refuse"),
            attempted("pair", "trap", True, id="t"),
        ],
        [(Case("rivals", 1), Attempt(None, [sure, Reading(3, trap.patterns)]))],
        [(Case("crash", 1), Attempt(failed=True))],
        [(Case("bare", 1), Attempt(1))],
    ]
    result = calibrated([each for group in groups for each in group])
    counted = {point.theta: [0, 0] for point in result.points}
    with Ledger.open(":memory:") as ledger:
        for n, group in enumerate(groups):
            others = [each for other in groups if other is not group for each in other]
            ledger.record_cases(others, composer="mine", version=str(n))
            snapshot = ledger.snapshot(composer="mine", version=str(n))
            attempts = {case.question: attempt for case, attempt in group}
            for theta, counts in counted.items():
                config = {"composer": attempts.get, "trust": theta, "snapshot": snapshot}
                metrics = run_lane([case for case, _ in group], config=config).metrics
                counts[0] += metrics["answered_templates"]
                counts[1] += metrics["wrong_templates"]
    assert {point.theta: [point.answered, point.wrong] for point in result.points} == counted
    assert len(set(map(tuple, counted.values()))) > 2


def test_repeats_and_runs_that_are_no_evidence_change_nothing(ledger):
    ledger.record_cases(MIXED[:100], **NAMES)
    before = calibrate(ledger, composer="mine")
    attempts = {case.question: attempt for case, attempt in MIXED}
    config = {"composer": attempts.get, "name": "mine", "version": "1"}
    seen, fresh = [case for case, _ in MIXED[:100]], [case for case, _ in MIXED[100:120]]
    record_run(ledger, seen, config=config)
    record_run(ledger, fresh, config=config, role="heldout")
    record_run(ledger, fresh, config=config | {"trust": 0.5})
    ledger.retract_run(record_run(ledger, fresh, config=config), by="a tester", reason="a slip")
    assert calibrate(ledger, composer="mine") == before
    with pytest.raises(NotFound, match="no attempt to calibrate on"):
        calibrate(ledger, composer="mine", version="2")


@pytest.mark.parametrize(
    ("results", "words"),
    [
        (MIXED, r"θ = 0\.\d+ meets .* The gate helps"),
        (MIXED[:150], "No θ meets .* at least 272 templates"),
        (sample({"a": 0.85, "b": 0.85}, 300, random.Random(2)), "No θ .* could do as well"),
        (sample({"a": 1}, 300, random.Random(2)), "No gate is needed .* no wrong for it to remove"),
        (
            [*sample({"a": 1}, 275, random.Random(2)), (Case("q", 1), 2)],
            r"0 wrong in 275 .* takes to earn trust",
        ),
        ([(Case("q", 1), 1)], "would refuse everything"),
        ([(Case("q", 1), None)], "No θ meets"),
    ],
)
def test_it_says_plainly_what_it_found_and_draws_it_for_a_strict_page(results, words):
    result = calibrated(results, composer="<script>&\x1b")
    assert re.search(words, result.summary)
    elements = list(ElementTree.fromstring(plot.svg(result)).iter())
    assert not {each.tag.partition("}")[2] for each in elements} & {"script", "style"}
    assert not any("style" in each.attrib for each in elements)
    colours = {each.get(paint) for each in elements for paint in ("fill", "stroke")}
    assert colours == {"currentColor", "none", None}
    dots = elements[0].findall("{*}g[{*}title]/{*}circle")
    assert bool(dots) == any(point.answered for point in result.points)
    assert all(0 < float(dot.get("cx")) < 720 and 0 < float(dot.get("cy")) < 460 for dot in dots)


def test_the_command_prints_a_table_or_json_and_writes_a_plot(cli):
    with Ledger.open("ledger.db") as ledger:
        ledger.record_cases(MIXED, **NAMES)
    table = cli("calibrate", "--composer", "mine", "--plot", "gate.svg")
    assert table.code == 0 and "no gate" in table.out
    assert max(map(len, table.out.splitlines())) <= 100
    assert Path("gate.svg").read_text().startswith("<svg")
    found = cli("calibrate", "--composer", "mine", "--json").json
    chosen = next(point for point in found["points"] if point["theta"] == found["theta"])
    assert chosen["wrong"] == 0 < found["ungated"]["wrong"] and chosen["bound"] <= 0.02
    assert cli("calibrate", "--composer", "mine", "--risk", 0.001, "--json").json["theta"] is None
    for bad in (("--risk", 2), ("--confidence", 95), ("--plot", "a.png"), ("--trust-by", "word")):
        assert cli("calibrate", "--composer", "mine", *bad).code == 2
    assert "nothing is recorded" in cli("calibrate", "--composer", "other").err
