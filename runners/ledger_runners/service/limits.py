"""Bounds on a request, far above real use. Names and numbers have the library's own."""

MAX_BODY_BYTES = 16 * 1024 * 1024
MAX_BATCH_CASES = 10_000
MAX_QUESTION_CHARS = 100_000
MAX_TEXT_CHARS = 1_000_000
MAX_READINGS = 1_000
MAX_PATTERNS = 1_000
MAX_PAGE_ITEMS = 10_000
