"""Where the migrations and corpora are, in a wheel and in a checkout."""

from pathlib import Path
from typing import Literal


def bundled(name: Literal["migrations", "evals"]) -> Path:
    package = Path(__file__).resolve().parent
    in_wheel = package / "_bundled" / name
    return in_wheel if in_wheel.is_dir() else package.parent / name
