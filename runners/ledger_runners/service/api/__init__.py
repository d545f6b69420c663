"""The routes under /v1. Each module holds one group of them."""

from ledger_runners.service.api import admin, analysis, live, queries, recording

OPERATIONS = (*recording.routes, *queries.routes, *analysis.routes, *live.routes, *admin.routes)
