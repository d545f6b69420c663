"""Small made-up cases and runs, for tests of the ledger itself."""

from msgspec.structs import replace

from ledger import Attempt, Case, Pattern, Reading

BUYS = Pattern("buys", "add", "same_unit")
SPENDS = Pattern("buys-for", "subtract", "same_unit")
ME = {"composer": "mine", "version": "1"}


def case(name, gold=5, **fields):
    """A case with a question and a template of its own."""
    fields = {"id": str(name), "template": f"t-{name}"} | fields
    return Case(f"How many are there in story {name}?", gold, **fields)


def says(value, *patterns, context=None):
    """An answer, with the one reading behind it."""
    return Attempt(value, [Reading(value, patterns or [BUYS], context)])


def run(ledger, results, suite="practice", role="practice", complete=True, **fields):
    owner = {key: fields.pop(key, default) for key, default in ME.items()}
    run_id = ledger.start_run(suite=suite, role=role, **owner, **fields)
    ledger.record_cases(results, run_id=run_id, **owner)
    if complete:
        ledger.complete_run(run_id)
    return run_id


def probe(category="polarity", pairs=8, **answers):
    """Confusers `c0`.. and twins `t0`.., all answered correctly but for those in `answers`."""
    results = []
    for n in range(pairs):
        confuser = case(f"c{n}", expected="refuse", category=category, pair_id=f"t{n}")
        twin = case(f"t{n}", expected="solve", category=category, pair_id=f"c{n}")
        results += [(confuser, says(5, SPENDS)), (twin, says(5))]
    return [(each, answers.get(each.id, attempt)) for each, attempt in results]


def heldout(category="polarity", count=3, **answers):
    cases = [case(f"h{n}", category=category) for n in range(count)]
    return [(each, answers.get(each.id, says(5))) for each in cases]


def on_probe(results, **fields):
    """The arguments of `run`, for a probe."""
    return {"results": results, "suite": "probe", "role": "probe", **fields}


def on_held(results, **fields):
    return {"results": results, "suite": "held", "role": "heldout", **fields}


def changed(results, case_id, **fields):
    return [(replace(c, **fields) if c.id == case_id else c, a) for c, a in results]


def unmet(ledger, version="1"):
    (found,) = ledger.readiness(composer="mine", version=version, category="polarity")
    return [condition.number for condition in found.conditions if not condition.met]


def status(ledger):
    (proposal,) = ledger.proposals()
    return proposal.status


def earn_proposal(ledger, **owner):
    run(ledger, probe(), "probe", "probe", **owner)
    run(ledger, heldout(), "held", "heldout", **owner)
    return ledger.proposals()[0]
