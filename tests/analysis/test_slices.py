import json
import random
from itertools import islice

import pytest
from scipy.stats import hypergeom

from ledger import Attempt, Case, InvalidInput, Ledger, Pattern, Reading
from ledger.domain.recording import store_attempt, store_case
from ledger.domain.slices import Observation, find_slices
from ledger.domain.statistics import fisher_tail
from ledger_runners import record_run
from ledger_runners.analysis.slices import run_slices

WORDS = [f"w{n}" for n in range(300)]
ZIPF = [1 / (n + 1) for n in range(300)]


def texts(count, rng):
    return [" ".join(rng.choices(WORDS, ZIPF, k=9)) for _ in range(count)]


def observed(question, wrong, attempt=None, key=0, kind="label", **fields):
    case = store_case(Case(question, 2 if wrong else 1, kind=kind, **fields))
    return Observation(key, case, store_attempt(attempt or 1, kind), wrong)


def planted(questions, phrase, rng, share=0.05, odds=0.3, **fields):
    for key, question in enumerate(questions):
        has_it = rng.random() < share
        wrong = rng.random() < (odds if has_it else 0.1)
        yield observed(f"{phrase} {question}" if has_it else question, wrong, key=key, **fields)


def test_fishers_tail_agrees_with_scipy():
    rng = random.Random(1)
    for _ in range(300):
        total = rng.choice([1, 5, 60, 5000])
        drawn, marked = rng.randint(0, total), rng.randint(0, total)
        hits = rng.randint(0, min(drawn, marked) + 1)
        expected = hypergeom.sf(hits - 1, total, marked, drawn)
        assert fisher_tail(hits, drawn, marked, total) == pytest.approx(expected, abs=1e-9)


def test_a_word_planted_in_real_questions_is_in_the_top_three(data_dir):
    with open(data_dir / "gsm8k-train.jsonl") as file:
        questions = [json.loads(line)["question"] for line in islice(file, 3000)]
    for seed in range(3):
        found = find_slices(planted(questions, "Quixotic!", random.Random(seed), kind="number"))
        assert any("quixotic" in each.slice for each in found[:3])


def test_noise_seldom_gives_a_slice_even_where_variants_go_wrong_together():
    rng, reported = random.Random(2), 0
    for _ in range(30):
        rows = []
        for number, text in enumerate(texts(150, rng)):
            wrong, variants = rng.random() < 0.2, rng.choice([1, 1, 1, 12])
            rows += [observed(f"{text} {n}", wrong, template=number) for n in range(variants)]
        reported += bool(find_slices(rows))
    assert reported <= 3


def test_one_cause_is_one_slice_with_its_counts_and_examples():
    rng = random.Random(3)
    rows = list(planted(texts(1500, rng), "kindly do respond", rng, 0.1, 0.6))
    [found] = find_slices(rows)
    inside = [row for row in rows if "kindly" in row.case.question]
    assert found.slice == 'word "do" / word "kindly" / word "respond"'
    assert 'words "kindly do"' in found.also
    assert (found.cases, found.wrong) == (len(inside), sum(row.wrong for row in inside))
    assert sorted(found.keys) == [row.key for row in inside] and rows[found.keys[0]].wrong
    assert found.p_value < found.q_value < 1e-9 and found.rest_wrong_rate < 0.13
    assert [(each.gold, each.answer) for each in found.examples] == [("2", "1")] * 3
    assert [(s.slice, s.q_value) for s in find_slices(rows[::-1])] == [(found.slice, found.q_value)]


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ('words "not bad"', lambda on: {"lead": "not bad" if on else "bad not"}),
        ('word "猫"', lambda on: {"lead": "我的猫很好" if on else "我的狗很好"}),
        ("category odd", lambda on: {"category": "odd" if on else "even"}),
        ("signal topic = tax", lambda on: {"signals": {"topic": "tax" if on else "food"}}),
        ("signal agrees = false", lambda on: {"signals": {"agrees": not on}}),
        ("signal votes ≤ 2", lambda on: {"signals": {"votes": 2 if on else 5}}),
        (
            "cue (buys, add, same)",
            lambda on: {
                "readings": [Reading(1, [Pattern("buys" if on else "has", "add", "same")])]
            },
        ),
    ],
)
def test_each_sort_of_feature_is_found(name, make):
    rng, rows = random.Random(4), []
    for text in texts(300, rng):
        on = rng.random() < 0.25
        made = make(on)
        question, category = f"{made.pop('lead', '')} {text}", made.pop("category", None)
        wrong = rng.random() < (0.6 if on else 0.1)
        rows.append(observed(question, wrong, Attempt(1, **made), category=category))
    assert find_slices(rows)[0].slice == name


def test_two_causes_are_two_slices_and_many_copies_of_one_wrong_are_none():
    rng = random.Random(5)
    rows = [
        row for word in ("alpha", "beta") for row in planted(texts(400, rng), word, rng, 0.1, 0.8)
    ]
    rows += [observed(f"gamma {n}", True, template="one") for n in range(100)]
    rows += [observed("delta", True, template=n) for n in range(100)]
    assert {each.slice for each in find_slices(rows)} == {'word "alpha"', 'word "beta"'}


def test_too_little_to_go_on_gives_nothing_and_a_bad_rate_an_error():
    assert find_slices([]) == find_slices([observed(f"a {n}", True) for n in range(9)]) == []
    with pytest.raises(InvalidInput, match="false discovery rate"):
        find_slices([], false_discovery_rate=5)


def record(ledger):
    """Wrong where it says `refund`, and a refusal where it says `maybe`."""
    leads = ["refund \x1b[2J", "maybe", "", "", ""]
    questions = [f"{leads[n % 5]} {text}" for n, text in enumerate(texts(200, random.Random(6)))]

    def composer(question):
        return None if "maybe" in question else Attempt("b" if "refund" in question else "a")

    cases = [Case(question, "a", kind="label") for question in questions]
    return record_run(ledger, cases, config={"composer": composer, "name": "box", "version": "1"})


def test_a_runs_slices_leave_out_refusals_and_erased_text(ledger):
    run = record(ledger)
    [found] = run_slices(ledger, run)
    assert (found.cases, found.wrong, found.rest_wrong_rate) == (40, 40, 0)
    erased = ledger.records(found.keys[:1])[0].case.question
    ledger.erase(erased, by="a tester", reason="asked to")
    assert run_slices(ledger, run)[0].cases == 39


def test_the_command_prints_a_table_or_json(cli):
    with Ledger.open("ledger.db") as ledger:
        record(ledger)
    table = cli("slices", "box")
    assert table.code == 0 and 'word "refund"' in table.out and "→ b, not a" in table.out
    assert "\x1b" not in table.out
    [found] = cli("slices", "box", "--json").json
    assert "refund" in found["slice"] and found["wrong"] == 40 and found["q_value"] < 0.05
    assert (
        cli("slices", "other").code == cli("slices", "box", "--false-discovery-rate", 2).code == 2
    )
