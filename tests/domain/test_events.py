"""Schema versions: what is written under each, and how older ones are read."""

import json

import pytest

from ledger import Attempt, Case, Correction, InvalidInput, Trust
from ledger.domain.events import RunStarted, decode, encode
from tests.stories import ME, case

OLD_POLICY = (
    '{"policy":{"min_templates":8,"min_twins":8,"min_heldout":%d,"z":2.576,"min_count":10,'
    '"probe_suites":[],"heldout_suites":[]},"actor":"me"}'
)


def test_only_an_event_that_uses_a_later_field_takes_the_later_version(ledger):
    ledger.record_case(case(1), Attempt(5, signals={}), **ME)
    ledger.record_case(case(2), Attempt(5, confidence=0), **ME)
    ledger.record_case(Case("Which?", "B", kind="label"), "B", **ME)
    assert [entry.schema_version for entry in ledger.events()] == [1, 2, 2]


def test_a_default_that_came_from_a_file_is_left_out_too(ledger):
    kind = json.loads('"number"')
    first = ledger.record_case(case(1), 5, **ME)
    assert ledger.record_case(case(1, kind=kind), 5, **ME) == first
    ledger.apply_corrections([Correction("Another?", 5, "known", kind)], by="ann")
    assert "kind" not in "".join(ledger.export_events())


def test_a_later_field_may_be_inside_an_optional_part():
    trusts = [None, Trust(0.5, "a"), Trust(0.5, "a", certificate="b")]
    runs = [RunStarted("r", "c", "v", "s", "probe", trust=trust) for trust in trusts]
    assert [run.version_needed() for run in runs] == [1, 1, 2]


@pytest.mark.parametrize(("min_heldout", "share"), [(3, 0.5), (0, 0.0)])
def test_an_older_version_is_upgraded_as_it_is_read(min_heldout, share):
    event = decode("policy_set", 1, OLD_POLICY % min_heldout)
    assert event.policy.min_heldout_share == share
    assert decode("policy_set", event.version_needed(), encode(event)) == event


@pytest.mark.parametrize(
    ("type_name", "version", "data"),
    [
        ("run_completed", 1, '{"run_id":"r","partly":true}'),
        ("run_completed", 2, '{"run_id":"r"}'),
        ("run_completed", 0, '{"run_id":"r"}'),
        ("policy_set", 1, '{"actor":"me"}'),
        ("policy_set", 1, "[]"),
    ],
)
def test_what_is_not_understood_is_not_guessed_at(type_name, version, data):
    with pytest.raises(InvalidInput, match=type_name):
        decode(type_name, version, data)
