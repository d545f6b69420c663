"""Folds from events to rows. They see only what they are handed: no I/O and no clock."""

from ledger.projections import cues, graduation, live, runs, search, trails

PROJECTORS = {
    module.PROJECTOR.name: module.PROJECTOR
    for module in (runs, cues, trails, graduation, live, search)
}
