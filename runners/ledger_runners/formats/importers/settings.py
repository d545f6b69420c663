"""A version from a harness's settings: those that shape the answers, and no others."""

import json
import re
from collections.abc import Mapping
from typing import Any

from ledger.inner import digest

# How requests travel and where a model runs. The first nine are Inspect's own list.
_TRANSPORT = re.compile(
    "max_retries|timeout|attempt_timeout|stream_idle_timeout|max_connections|adaptive_connections"
    "|batch|cache|cache_prompt|extra_headers|default_headers|headers|api_key|token|auth_token"
    "|base_url|api_base|host|port|client_timeout|num_concurrent|verify_certificate|device"
    "|device_map|batch_size|max_batch_size|parallelize|tensor_parallel_size|data_parallel_size"
    "|gpu_memory_utilization|cache_dir|trust_remote_code|custom_outputs"
)


def without_transport(settings: Any) -> Any:
    """A mapping of settings, less those that cannot change an answer. Anything else is kept."""
    if not isinstance(settings, Mapping):
        return settings
    return {name: value for name, value in settings.items() if not _TRANSPORT.fullmatch(name)}


def version_of(settings: list[Any]) -> str:
    """A short digest."""
    return digest(json.dumps(settings, sort_keys=True, default=float))[:12]
