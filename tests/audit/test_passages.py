import json

import pytest

from ledger.audit import audit
from ledger_runners.formats.auditing.bindings_file import bindings_from
from tests.audit.passages import BINDINGS, CARD_BINDINGS, made_stale, passages, unmarked

CASES = [pytest.param(p, BINDINGS, id=p[:50]) for p in passages()]
CASES += [pytest.param(p, CARD_BINDINGS, id=p[:50]) for p in passages("cards.txt")]


@pytest.mark.parametrize(("passage", "bindings"), CASES)
def test_a_true_passage_passes_and_each_stale_copy_fails(passage, bindings):
    text, claims = unmarked(passage)
    report = audit(text, bindings)
    assert report.violations == []
    for offset in (offset for offset, missed in claims.items() if not missed):
        assert offset in [claim.offset for claim in report.matched]
        stale = audit(made_stale(text, offset), bindings)
        assert [claim.offset for claim in stale.violations] == [offset]


def test_the_labelled_passages(data_dir):
    rows = (data_dir / "audit-passages.jsonl").read_text("utf-8").splitlines()
    assert rows
    for row in map(json.loads, rows):
        found = [claim.found for claim in audit(row["text"], bindings_from(row)).violations]
        assert found == row["stale"], row["id"]
