"""One run as a single HTML file, with no script and no link out of it."""

import base64
import hashlib
from collections import Counter

from markupsafe import Markup

from ledger import Ledger
from ledger.inner import amended_cases
from ledger_runners.service.dashboard.pages.cases import shown
from ledger_runners.service.dashboard.pages.lists import OUTCOMES
from ledger_runners.service.dashboard.rendering import render, stylesheet

_MOST_IN_FULL = 100


def report_html(ledger: Ledger, run: str, *, max_cases: int) -> str:
    """The figures cover every case. At most `max_cases` are listed, the wrong ones first."""
    found = ledger.run(run)
    report, room, listed = ledger.report(found.run_id, details=False), max_cases, {}
    for outcome in OUTCOMES:
        listed[outcome] = list(ledger.outcomes(run=found.run_id, outcome=outcome, limit=room))
        room -= len(listed[outcome])
    twins, wrongs = {pair["confuser"]: pair["twin"] for pair in report.pairs}, []
    for record in listed["wrong"][:_MOST_IN_FULL]:
        name = twins.get(record.case.id)
        twin = next(ledger.outcomes(run=found.run_id, case_id=name)) if name else None
        wrongs.append((shown(record, twin), twin and shown(twin, record)))
    listed["wrong"] = listed["wrong"][_MOST_IN_FULL:]
    amended, style = amended_cases(ledger, run_id=found.run_id), stylesheet()
    return render(
        "report",
        run=found,
        state=ledger.run_state(found),
        report=report,
        pairs=Counter(pair["status"] for pair in report.pairs),
        warnings=ledger.warnings(found.run_id),
        corrected=ledger.records(each.position for each in amended[:max_cases]),
        wrongs=wrongs,
        listed=listed,
        status=ledger.status(),
        style=Markup(style),
        style_hash=base64.b64encode(hashlib.sha256(style.encode()).digest()).decode(),
    )
