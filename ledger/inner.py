"""What `ledger_runners` may use besides the public names. It is listed in `inner.pyi`.

None of this is public, and any release may change it. Each name loads on first use.
"""

import ast
from importlib import import_module
from pathlib import Path
from typing import Any

# lazy_loader serves only packages: it would set these names on `ledger` itself.
_HOMES = {
    alias.name: statement.module
    for statement in ast.parse(Path(__file__).with_suffix(".pyi").read_bytes()).body
    if isinstance(statement, ast.ImportFrom)
    for alias in statement.names
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = found = getattr(import_module(f"ledger.{_HOMES[name]}"), name)
    return found
