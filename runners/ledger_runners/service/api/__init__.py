"""The routes under /v1. Each module holds one group of them."""

from ledger_runners.service.api import admin, queries, recording

OPERATIONS = (*recording.routes, *queries.routes, *admin.routes)
