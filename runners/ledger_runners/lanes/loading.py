"""From a composer's name to the callable."""

import importlib
import inspect
import os
import sys
from collections.abc import Mapping
from functools import reduce

from ledger import InvalidInput
from ledger_runners.lanes.calling import Composer, describe

BUILT_IN_PACKAGE = "ledger_runners.composers"


def split(name: str) -> tuple[str, str]:
    """The module and the attribute. `folder/file.py:function` is taken for its module too."""
    module, _, attribute = name.rpartition(":")
    module = module.removeprefix("./").removesuffix(".py").replace("/", ".")
    if not attribute or not all(module.split(".")):
        raise InvalidInput(
            f"composer {name!r} is not module:function, importable from the current folder"
        )
    return module, attribute


def search_path() -> list[str]:
    """Where a composer is looked for: as under `python -m`, in the current folder first."""
    return list(dict.fromkeys(map(os.path.abspath, ["", *sys.path])))


def load(composer: str | Composer) -> Composer:
    if not isinstance(composer, str):
        function = composer
    else:
        function = _imported(composer) if ":" in composer else _built_in(composer)
    if not callable(function):
        raise InvalidInput(f"composer {composer!r} is a {type(function).__name__}, not a function")
    try:
        inspect.signature(function, follow_wrapped=False).bind("question")
    except TypeError as error:
        raise InvalidInput(
            f"composer {getattr(composer, '__name__', composer)!r} must take the question as its "
            f"one argument: {error}"
        ) from None
    except ValueError:
        pass  # some callables written in C have no signature
    return function


def _built_in(name: str) -> Composer:
    known: Mapping[str, Composer] = importlib.import_module(BUILT_IN_PACKAGE).BUILT_IN
    if name not in known:
        raise InvalidInput(
            f"unknown composer {name!r}: give one of {', '.join(known)}, or module:function"
        )
    return known[name]


def _imported(name: str) -> Composer:
    module_name, attribute = split(name)
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())  # it stays, for the imports that a composer makes late
    importlib.invalidate_caches()
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        raise InvalidInput(f"cannot import composer {name!r}: {describe(error)}") from None
    try:
        function: Composer = reduce(getattr, attribute.split("."), module)  # type: ignore[assignment]
    except AttributeError:
        where = getattr(module, "__file__", None) or module_name
        raise InvalidInput(f"unknown composer {name!r}: {where} has no {attribute!r}") from None
    return function
