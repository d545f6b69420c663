"""Each address, with the page that it shows and the form that it takes."""

from collections.abc import Callable

from ledger_runners.service.dashboard import acts
from ledger_runners.service.dashboard.pages import (
    cases,
    comparing,
    coverage,
    cues,
    graduation,
    lists,
    live,
    overview,
    pairs,
    runs,
    wrongs,
)
from ledger_runners.service.dashboard.visit import Context, Visit
from ledger_runners.service.settings import Scope

Page = Callable[..., Context]
Act = Callable[[Visit, acts.Form, str], str]

PAGES: dict[str, Page] = {
    "/": overview.overview,
    "/composer": overview.composer,
    "/runs": runs.runs,
    "/runs/{name}": runs.run,
    "/runs/{name}/pairs": pairs.pairs,
    "/runs/{name}/slices": wrongs.slices,
    "/runs/{name}/confusions": wrongs.confusions,
    "/search": lists.search,
    "/corrections": lists.corrections,
    "/cases": lists.cases,
    "/cases/{name}": cases.case,
    "/cases/{name}/why": coverage.why,
    "/case": cases.case,
    "/cues": cues.cues,
    "/cue": cues.cue,
    "/diff": comparing.diff,
    "/compare": comparing.compare,
    "/coverage": coverage.coverage,
    "/drift": live.drift,
    "/label": live.label,
    "/graduation": graduation.graduation,
    "/graduation/category": graduation.category,
}
FORMS: dict[str, tuple[Scope, Act]] = {
    "/graduation/category": ("admin", acts.decide),
    "/drift": ("admin", acts.watch),
    "/label": ("write", acts.label),
}
