import asyncio
import pickle
import subprocess
import sys
from fractions import Fraction

import pytest

from ledger import Attempt, Case, Certificate, InvalidInput, Ledger, Pattern, Reading, Snapshot
from ledger_runners import ChatModel, record_run, run_lane, trusted

NAMES = {"composer": "mine", "version": "1"}
# Floors: 0.900, 0.883, 0.751, none yet, and a veto.
UPS = {"strong": 60, "close": 50, "fair": 20, "thin": 5, "trap": 200}


def reading(value, *cues, context=None):
    return Reading(value, [Pattern(cue, "add", "same_unit") for cue in cues], context)


def by_cue(question):
    return Attempt(1, [reading(1, *question.split())])


async def by_cue_later(question):
    return by_cue(question)


def teach(ledger):
    for cue, count in UPS.items():
        attempt = Attempt(1, [reading(1, cue, context="trap" if cue == "trap" else "sum")])
        cases = [Case("q", 1, template=f"{cue}{n}") for n in range(count)]
        ledger.record_cases([(case, attempt) for case in cases], **NAMES)
    ledger.record_case(Case("q", 2, expected="refuse"), by_cue("trap"), **NAMES)
    return ledger.snapshot(composer="mine")


@pytest.fixture(scope="module")
def snapshot():
    with Ledger.open(":memory:") as ledger:
        return teach(ledger)


def gated(snapshot, attempt, theta=0.85, **options):
    return trusted(lambda question: attempt, snapshot, theta, **options)("q")


def test_an_answer_on_trusted_patterns_stands_untouched(snapshot):
    attempt = by_cue("strong close")
    floor = snapshot.reliability(attempt.readings[0].patterns[1]).floor
    assert gated(snapshot, attempt, floor) is attempt
    assert gated(snapshot, attempt, floor + 1e-9).answer is None


@pytest.mark.parametrize(
    ("attempt", "theta", "why"),
    [
        (by_cue("strong fair"), 0.85, "cue (fair, add, same_unit) has floor 0.750 from 20 correct"),
        (by_cue("thin"), 0.01, "below θ = 0.01"),
        (by_cue("strong trap"), 0, "cue (trap, add, same_unit) is vetoed"),
        (by_cue("new"), 0, "cue (new, add, same_unit) has no evidence"),
        (7, 0, "names no pattern"),
        (Attempt(7, [reading(7)]), 0, "names no pattern"),
        (Attempt(7, [reading(8, "strong")]), 0, "names no pattern"),
    ],
)
def test_a_refusal_names_what_fell_short(snapshot, attempt, theta, why):
    result = gated(snapshot, attempt, theta)
    assert (result.answer, result.stage, result.failed) == (None, "trust", False)
    assert why in result.reason


def test_it_goes_by_context_where_there_is_one_unless_told(snapshot):
    attempt = Attempt(1, [reading(1, "thin", context="sum")])
    assert gated(snapshot, attempt).answer == 1
    assert "cue (thin" in gated(snapshot, attempt, by="cue").reason
    assert "names no context" in gated(snapshot, by_cue("strong"), by="context").reason


@pytest.mark.parametrize(
    ("answer", "cues", "options", "result"),
    [
        (None, ("strong", "fair"), {}, Fraction(1, 3)),
        (None, ("trap", "strong"), {}, 2),
        (None, ("strong", "close"), {}, None),
        (None, ("strong", "close"), {"margin": 0.01}, Fraction(1, 3)),
        (None, ("strong", "strong"), {"margin": 0}, None),
        (None, ("fair", "new"), {}, None),
        (None, ("new", "newer"), {"theta": 0, "margin": 0}, None),
        (2, ("fair", "strong"), {}, 2),
        (2, ("close", "strong"), {}, None),
        (2, ("strong", "fair"), {"theta": 0.5}, None),
    ],
)
def test_of_rival_readings_one_wins_only_by_the_margin(snapshot, answer, cues, options, result):
    attempt = Attempt(answer, [reading(Fraction(1, 3), cues[0]), reading(2, cues[1])])
    assert gated(snapshot, attempt, **options).answer == result


def test_a_refusal_with_one_reading_and_a_failure_are_left_alone(snapshot):
    refusal = Attempt(None, [reading(1, "strong")], stage="parser", reason="a doubt")
    assert gated(snapshot, refusal) is refusal
    for composer in (lambda q: 1 / 0, lambda q: "many", lambda q: Attempt(failed=True)):
        config = {"composer": composer, "trust": 0.9, "snapshot": snapshot}
        assert run_lane([Case("q", 1)], config=config).metrics["wrong"] == 1


def test_the_wrapper_can_be_pickled_and_awaited(snapshot):
    plain = pickle.loads(pickle.dumps(trusted(by_cue, snapshot, 0.85)))
    later = pickle.loads(pickle.dumps(trusted(by_cue_later, snapshot, 0.85)))
    assert [plain(cue).answer for cue in ("strong", "fair")] == [1, None]
    assert [asyncio.run(later(cue)).answer for cue in ("strong", "fair")] == [1, None]
    with pytest.raises(InvalidInput, match="already"):
        run_lane([Case("q", 1)], config={"composer": plain, "trust": 0.5})


def test_a_gated_run_is_recorded_as_one_and_adds_no_evidence_however_it_was_gated(ledger):
    snapshot, cases = teach(ledger), [Case("strong", 1), Case("fair", 5), Case("close", 5)]
    wrapped = trusted(by_cue, snapshot, 0.85)
    reports = {run_lane(cases, config={"composer": lambda q: wrapped(q)}).canonical_bytes()}
    for config in ({"composer": by_cue, "trust": 0.85}, {"composer": wrapped, "workers": 1}):
        run = ledger.run(
            record_run(ledger, cases, config=config | {"name": "mine", "version": "1"})
        )
        assert (run.trust.theta, run.trust.snapshot) == (0.85, snapshot.digest)
        assert (run.correct, run.refused, run.wrong) == (1, 1, 1)
        reports.add(ledger.report(run.run_id).canonical_bytes())
    assert len(reports) == 1
    assert ledger.snapshot(composer="mine").digest == snapshot.digest


def other_model(question):
    return Attempt(2, [reading(2, "strong")])


@pytest.mark.parametrize("answer", [1, None, "lost_card"])
@pytest.mark.parametrize("cue", ["strong", "fair"])
def test_confidence_signals_and_cost_are_kept(snapshot, answer, cue):
    known = {"confidence": 0.9, "signals": {"votes": 4}, "cost": {"tokens": 7}}
    result = gated(
        snapshot, Attempt(answer, [reading(answer or 1, cue), reading(2, "new")], **known)
    )
    assert result.answer == ((answer or 1) if cue == "strong" else None)
    assert {name: getattr(result, name) for name in known} == known


@pytest.mark.parametrize("recorded_as", [{}, {"name": "mine"}, {"version": "1"}])
def test_evidence_about_another_composer_is_refused_unless_told(recorded_as):
    with Ledger.open(":memory:") as ledger:
        run = ledger.run(
            record_run(ledger, [Case("a", 1)], config={"composer": by_cue} | recorded_as)
        )
        snapshot = ledger.snapshot(composer=run.composer)
    assert trusted(by_cue, snapshot, 0)("a").answer == 1
    assert trusted(lambda q: by_cue(q), snapshot, 0, version=run.version)("a").answer == 1
    assert trusted("surface", snapshot, 0, any_version=True)("a").answer is None
    for composer, told in (("surface", {}), (lambda q: 1, {}), (by_cue, {"version": "2"})):
        with pytest.raises(InvalidInput, match="any_version"):
            trusted(composer, snapshot, 0, **told)


def test_a_snapshot_serves_a_wrapper_and_outlives_an_upgrade_of_a_built_in_composer():
    with Ledger.open(":memory:") as ledger:
        run = ledger.run(record_run(ledger, [Case("a", 1)], config={"composer": by_cue}))
        snapshot = ledger.snapshot(composer=run.composer)
    assert trusted(lambda question: by_cue(question.lower()), snapshot, 0)("A").answer == 1
    with pytest.warns(UserWarning, match="earlier version of surface"):
        assert trusted("surface", Snapshot("surface", "0" * 12, 1, []), 0)("a").answer is None


def test_another_function_of_the_same_file_is_another_composer():
    with Ledger.open(":memory:") as ledger:
        run = ledger.run(record_run(ledger, [Case("a", 1)], config={"composer": by_cue}))
        with pytest.raises(InvalidInput, match="other_model"):
            trusted(other_model, ledger.snapshot(composer=run.composer), 0)


class Scaled:
    def __init__(self, factor):
        self.factor = factor

    def __call__(self, question):
        return Attempt(self.factor, [reading(self.factor, "strong")])


def test_an_instance_is_told_from_another_by_what_it_holds():
    with Ledger.open(":memory:") as ledger:
        run = ledger.run(record_run(ledger, [Case("a", 1)], config={"composer": Scaled(1)}))
        snapshot = ledger.snapshot(composer=run.composer)
    assert trusted(Scaled(1), snapshot, 0)("a").answer == 1
    with pytest.raises(InvalidInput, match="any_version"):
        trusted(Scaled(2), snapshot, 0)


def test_a_script_may_gate_its_own_function_until_it_is_edited(tmp_path):
    script = tmp_path / "own.py"
    script.write_text(
        "from ledger import Case, Ledger\n"
        "from ledger_runners import record_run, trusted\n"
        "def solve(question): return 1\n"
        "if __name__ == '__main__':\n"
        "    with Ledger.open('ledger.db') as ledger:\n"
        "        if not ledger.runs():\n"
        "            record_run(ledger, [Case('a', 1)], config={'composer': 'own:solve'})\n"
        "        trusted(solve, ledger.snapshot(composer='own:solve'), 0)\n"
    )

    def errors():
        return subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True).stderr

    assert errors() == b""
    script.write_text(script.read_text().replace("return 1", "return 2"))
    assert b"any_version" in errors()


def certificate_for(composer, version):
    claim = {"risk": 0.05, "confidence": 0.9, "coverage": 0.5, "bound": 0.04, "wrong": 0}
    evidence = {"position": 1, "head": "0", "answered": 99, "by": None, "vetoes": ()}
    gate = {"kind": "number", "score": "confidence", "threshold": 0.5}
    return Certificate(composer=composer, version=version, **claim, **evidence, **gate)


def test_a_composer_that_states_its_version_is_held_to_it(server):
    model, imported = ChatModel("tiny", server.url), certificate_for("forest", "imported")
    assert trusted(lambda question: Attempt(4, confidence=0.8), imported)("a").answer == 4
    trusted(model, certificate_for("tiny", model.version))
    for composer in (model, "surface"):
        for certificate in (imported, certificate_for("tiny", "spring")):
            with pytest.raises(InvalidInput, match="any_version"):
                trusted(composer, certificate)
            trusted(composer, certificate, version=certificate.version)
            trusted(composer, certificate, any_version=True)
