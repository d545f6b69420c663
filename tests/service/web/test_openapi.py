import inspect

import pytest
import schemathesis
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from ledger import Attempt, Case, Ledger, Reading, Trust
from ledger.domain.events import Policy
from ledger_runners.service.api import OPERATIONS, bodies
from tests import stories
from tests.service.web.serving import serving

EXAMPLES = 6
CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]


@pytest.fixture(scope="module")
def served():
    with Ledger.open(":memory:") as ledger, serving(ledger) as http:
        proposal = stories.earn_proposal(ledger)
        ledger.pin_baseline("mine")
        ledger.record_answer("Served?", 5, id="served", **stories.ME)
        ledger.rebuild()
        yield (
            schemathesis.openapi.from_url(str(http.base_url.join("/openapi.json"))),
            proposal,
            ledger,
        )


def test_the_document_is_valid(served):
    served[0].validate()


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        (Case, bodies.CaseBody),
        (Attempt, bodies.AttemptBody),
        (Reading, bodies.ReadingBody),
        (Trust, bodies.TrustBody),
        (Policy, bodies.PolicyChange),
    ],
)
def test_a_request_can_give_every_field_that_python_can(kind, body):
    assert set(inspect.signature(kind).parameters) <= set(body.__struct_fields__)


@pytest.mark.parametrize(
    ("path", "method"),
    [
        *((name, name) for name in ("reliabilities", "reliability", "snapshot", "runs", "diff")),
        *((name, name) for name in ("history", "proposals", "readiness", "baselines", "events")),
        ("explanation", "explain"),
        ("cases", "outcomes"),
        ("search", "search"),
        ("drift", "drift"),
        ("drift/points", "drift_points"),
        ("answers/next", "next_to_label"),
        ("answers/search", "search_pending"),
        ("runs/{run}/gate", "gate"),
        ("runs/{run}/state", "run_state"),
        ("runs/{run}/report", "report"),
    ],
)
def test_a_query_has_the_parameters_of_its_method(served, path, method):
    operation = served[0][f"/v1/{path}"]["GET"]
    asked = {each.name for each in (*operation.path_parameters, *operation.query)}
    names = set(inspect.signature(getattr(Ledger, method)).parameters) - {"self"}
    if "pattern" in names:
        names ^= {"pattern", "cue", "op", "unit_shape"}
    assert asked == names


def test_real_results_match_the_document(served):
    schema, proposal, ledger = served
    known = dict.fromkeys(("composer", "run", "before", "after"), "mine") | {
        "proposal": proposal.id,
        "case": "c0",
        "text": "c0",
        "count": 5,
        "runs": [each.run_id for each in ledger.runs()[:2]],
        **{name: getattr(stories.BUYS, name) for name in ("cue", "op", "unit_shape")},
    }
    for each in OPERATIONS:
        if each.method != "GET" or each.path == "/v1/certificate":  # these cases earn none
            continue
        operation = schema[each.path]["GET"]
        case = operation.Case(
            path_parameters={p.name: known[p.name] for p in operation.path_parameters},
            query={p.name: known[p.name] for p in operation.query if p.is_required},
        )
        assert case.call_and_validate(checks=CHECKS).status_code == 200, each.path


@pytest.mark.parametrize("each", OPERATIONS, ids=lambda each: each.handler.__name__)
def test_schemathesis_finds_no_server_error(served, each):
    operation = served[0][each.path][each.method]
    modes = GenerationMode if each.body or list(operation.query) else [GenerationMode.POSITIVE]

    @settings(max_examples=EXAMPLES, phases=[Phase.generate])
    @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in modes]))
    def fuzz(case):
        case.call_and_validate(checks=CHECKS)

    fuzz()
