"""A composer's name and version. An edit starts a new version; a move to another folder doesn't."""

import hashlib
import inspect
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import partial
from numbers import Number
from pathlib import Path, PurePath
from types import CodeType, SimpleNamespace
from typing import Any

from ledger_runners.lanes.calling import Composer, is_model
from ledger_runners.lanes.loading import BUILT_IN_PACKAGE, split
from ledger_runners.lanes.sources import sources
from ledger_runners.lanes.trust import Trusted

_VERSION_CHARS = 12
_LARGEST_TEXT_BYTES = 1 << 24


def name_of(composer: str | Composer) -> str:
    """The name that the command would take for it."""
    if isinstance(composer, str):
        return composer
    if isinstance(composer, Trusted):
        return name_of(composer.named)
    if is_model(composer):
        return composer.name
    for name, function in getattr(sys.modules.get(BUILT_IN_PACKAGE), "BUILT_IN", {}).items():
        if function is composer:
            return str(name)
    definition = _definition(composer)
    return f"{definition.__module__}:{definition.__qualname__}"


def version_of(composer: str | Composer, settings: str = "") -> str:
    """A hash of its files, and of what a closure, a partial or an instance holds.

    A name is never imported here. What it holds is `settings`, from the process that loaded it.
    """
    if isinstance(composer, Trusted):
        return version_of(composer.named, settings_of(composer.named, composer.composer))
    if is_model(composer):
        return composer.version
    if isinstance(composer, str) or ":" not in name_of(composer):
        return digest_files(files_of(name_of(composer)), settings)
    definition = _definition(composer)
    module = sys.modules.get(definition.__module__)
    files = files_of(composer)
    if files and getattr(module, definition.__qualname__, None) is composer:
        return digest_files(files)
    # A closure, an instance or a notebook's function is more than its file says.
    return digest_files(files, "\0".join(_traits(composer, set(), _parts)))


def settings_of(named: object, function: Composer) -> str:
    """A hash of what `module:name` was made with. Empty where its files say all, as for a `def`."""
    if not isinstance(named, str) or ":" not in named:
        return ""
    function = inspect.unwrap(function, stop=lambda each: isinstance(each, partial))
    traits = list(_traits(function, set(), _settings))
    if len(traits) < 2 and not is_model(function):  # nothing but its name
        return ""
    text, name = "\0".join(traits), split(named)[0]
    if file := getattr(sys.modules.get(name, sys.modules["__main__"]), "__file__", None):
        # A path into the project must not tie the version to the project's folder.
        root = Path(file).parents[name.count(".") + (Path(file).stem == "__init__")]
        for spelling in (os.path.realpath(root), os.path.abspath(root)):
            text = text.replace(repr(spelling)[1:-1], "")
    return digest_files({}, text)


def files_of(composer: str | Composer) -> dict[str, Path]:
    """The files that its version covers, by their names from the import root."""
    if isinstance(composer, Trusted):
        return files_of(composer.named)
    if is_model(composer):
        return {}
    if isinstance(composer, str):
        return sources(split(composer)[0] if ":" in composer else BUILT_IN_PACKAGE)
    module = _definition(composer).__module__ or ""
    file = getattr(sys.modules.get(module), "__file__", None)
    return sources(module, file) if file else {}


def digest_files(files: Mapping[str, Path], more: str = "") -> str:
    """A short hash of the files' names and contents, and of `more`."""
    whole = hashlib.sha256(more.encode(errors="backslashreplace"))
    for name, file in sorted(files.items()):
        whole.update(f"{name}\0{_digest_file(file)}\0".encode(errors="backslashreplace"))
    return whole.hexdigest()[:_VERSION_CHARS]


def _digest_file(file: Path) -> str:
    if file.stat().st_size > _LARGEST_TEXT_BYTES:
        with file.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    content = file.read_bytes()
    if b"\0" not in content:  # Git may check text out with either line ending
        content = content.replace(b"\r\n", b"\n")
    return hashlib.sha256(content).hexdigest()


def _definition(composer: Any) -> Any:
    """The function or class whose source defines it."""
    while isinstance(composer, partial):
        composer = composer.func
    named = hasattr(composer, "__qualname__") and hasattr(composer, "__module__")
    return composer if named else type(composer)


def _traits(value: Any, seen: set[int], parts: Callable[[Any], tuple[Any, ...]]) -> Iterator[str]:
    """The constants in it, and in the `parts` of each callable that it holds.

    Lists, dicts and sets count only as the arguments of a partial. Anywhere else they are as likely
    to be caches, which change as it runs.
    """
    if isinstance(value, str | bytes | Number | None):
        yield repr(value)
    elif isinstance(value, frozenset):
        yield from sorted("\0".join(_traits(each, set(seen), parts)) for each in value)
    elif isinstance(value, tuple):
        for each in value:
            yield from _traits(each, seen, parts)
    elif isinstance(value, CodeType):
        yield from _traits((value.co_code, value.co_names, value.co_consts), seen, parts)
    elif callable(value) and id(value) not in seen:
        seen.add(id(value))
        yield from _traits(parts(value), seen, parts)


def _parts(value: Any) -> tuple[Any, ...]:
    if isinstance(value, partial):
        keywords = [(name, _frozen(each, ())) for name, each in value.keywords.items()]
        return value.func, tuple(_frozen(each, ()) for each in value.args), *keywords
    if is_model(value):
        return (value.version,)
    if inspect.ismethod(value):
        return value.__func__, *getattr(value.__self__, "__dict__", {}).items()
    if inspect.isfunction(value):
        held = inspect.getclosurevars(value)
        # Where there is a file, its digest has covered the globals.
        nearby = {} if "__file__" in value.__globals__ else held.globals
        defaults = (value.__defaults__, *(value.__kwdefaults__ or {}).items())
        return value.__code__, defaults, *held.nonlocals.items(), *sorted(nearby.items())
    if inspect.isclass(value) or inspect.isbuiltin(value):
        return (value.__qualname__,)
    return type(value).__call__, *getattr(value, "__dict__", {}).items()


def _settings(value: Any) -> tuple[Any, ...]:
    """As `_parts`, for what has files and must get the same version in any process.

    So it leaves out bytecode, and an instance's own state, such as a count or the time it started.
    """
    if isinstance(value, partial | type) or is_model(value) or inspect.isbuiltin(value):
        return _parts(value)
    held: list[Any] = []
    if inspect.isfunction(value):
        if "<locals>" in value.__qualname__:
            held += [*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values()]
            for cell in value.__closure__ or ():
                with suppress(ValueError):  # a variable that was never set
                    held.append(cell.cell_contents)
        return value.__qualname__, *held
    instance = value.__self__ if inspect.ismethod(value) else value
    with suppress(ValueError):  # some classes written in C have no signature
        for name in inspect.signature(type(instance)).parameters:
            held += [name, getattr(instance, name, getattr(instance, f"_{name}", None))]
    return _definition(value).__qualname__, *held


def _frozen(value: Any, within: tuple[int, ...]) -> Any:
    """A setting in the types that `_traits` reads. Marks keep [[1], 2] apart from [1, [2]]."""
    if id(value) in within:
        return "itself"
    within = (*within, id(value))
    if isinstance(value, tuple) and len(within) == 1:
        return tuple(_frozen(each, within) for each in value)
    if isinstance(value, list | tuple):
        return "[", *(_frozen(each, within) for each in value), "]"
    if isinstance(value, Mapping):
        keys = sorted(value, key=lambda key: list(_traits(_frozen(key, within), set(), _parts)))
        return "{", *(_frozen([key, value[key]], within) for key in keys), "}"
    if isinstance(value, set):
        return "{", frozenset(value), "}"
    if isinstance(value, SimpleNamespace):
        return _frozen(vars(value), within)
    if is_dataclass(value) and not callable(value):
        return _frozen({each.name: getattr(value, each.name) for each in fields(value)}, within)
    if isinstance(value, PurePath | Enum) and not isinstance(value, str | int):
        return str(value)
    return value
