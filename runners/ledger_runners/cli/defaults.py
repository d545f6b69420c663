"""Defaults for every command, from `[tool.cue-ledger]` in the project's pyproject.toml.

A key is an option's long name. At the top it applies to every command that has the option, and in
a table such as `[tool.cue-ledger.run]` to that command alone. A flag or a variable overrules it.
"""

import os
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NoReturn

import typer

_TABLE = "tool.cue-ledger"
# Here an option means something else than it does elsewhere, so only the command's table sets it.
_NOT_INHERITED = {
    "answer": ("confidence",),
    "cues": ("by",),
    "erase": ("suite",),
    "export": ("by",),
    "fetch": ("base-url",),
    "import": ("composer", "composer-version", "suite"),
    "label": ("unanswerable",),
}
_PATH_METAVARS = ("FILE", "DIR", "PATH", "PATH|URL")


def apply_project_defaults(context: Any) -> None:
    """Give the root command's context the defaults of the nearest pyproject.toml, if it has any.

    Raises InvalidInput, naming the file and the key, for a setting that no command can take.
    """
    here = Path.cwd()
    candidates = (folder / "pyproject.toml" for folder in (here, *here.parents))
    file = next(filter(os.path.isfile, candidates), None)
    if file and (settings := _settings_in(file)):
        context.default_map = _default_map(context.command, settings, {}, file, _TABLE)
        sys.path.append(str(file.parent))  # so that its composer is found from a subfolder too


def is_project_default(context: Any, parameter: str) -> bool:
    """Whether a parameter's value came from pyproject.toml and not from the command line."""
    return bool(context.get_parameter_source(parameter).name == "DEFAULT_MAP")


def _settings_in(file: Path) -> dict[str, Any]:
    content = file.read_bytes()
    if b"cue-ledger" not in content:
        return {}  # another tool's file is not ours to find fault with
    import tomllib

    try:
        tools = tomllib.loads(content.decode("utf-8-sig")).get("tool", {})
    except ValueError as error:
        _reject(file, f"it is not valid TOML in UTF-8: {error}")
    settings = tools.get("cue-ledger", {}) if isinstance(tools, dict) else {}
    if not isinstance(settings, dict):
        _reject(file, f"{_TABLE} must be a table")
    return settings


def _default_map(
    command: Any, table: Mapping[str, Any], inherited: Mapping[str, Any], file: Path, title: str
) -> dict[str, Any]:
    """Click's defaults for a command: its parameters' values, and a map for each subcommand."""
    subcommands = getattr(command, "commands", {})
    known = set(_option_names(command))
    values = {
        name: value
        for name, value in inherited.items()
        if name not in _NOT_INHERITED.get(command.name, ())
    }
    tables = {}
    for key, value in table.items():
        name = key.replace("_", "-")
        if name in subcommands and isinstance(value, dict):
            tables[name] = value
        elif name in known:
            values[name] = value
        else:
            _reject(file, f"[{title}] has no setting {key!r}{_hint(name, [*known, *subcommands])}")
    defaults = {
        option.name: _value_for(command, option, name, values[name], file)
        for name, option in _options(command)
        if name in values
    }
    for name, each in subcommands.items():
        defaults[name] = _default_map(each, tables.get(name, {}), values, file, f"{title}.{name}")
    return defaults


def _options(command: Any) -> Iterator[tuple[str, Any]]:
    for parameter in command.params:
        for flag in parameter.opts:
            if flag.startswith("--") and flag != "--version":
                yield flag.removeprefix("--"), parameter


def _option_names(command: Any) -> Iterator[str]:
    """Those of the command itself, and of every command in it."""
    yield from dict(_options(command))
    for each in getattr(command, "commands", {}).values():
        yield from _option_names(each)


def _value_for(command: Any, option: Any, name: str, value: object, file: Path) -> object:
    """As it would be typed. It is checked here, where the error can name the file."""
    if option.is_flag:
        if not isinstance(value, bool):
            _reject(file, f"{name} must be true or false, not {value!r}")
        return value
    if option.multiple and isinstance(value, dict):
        value = [f"{key}={each}" for key, each in value.items()]
    texts = []
    for each in value if option.multiple and isinstance(value, list) else [value]:
        if isinstance(each, bool | list | dict):
            _reject(file, f"{name} must be text or a number, not {each!r}")
        texts.append(_beside(file, str(each)) if option.metavar in _PATH_METAVARS else str(each))
    typed = texts if option.multiple else texts[0]
    try:
        option.process_value(typer.Context(command), typed)
    except typer.BadParameter as error:
        _reject(file, f"{name} cannot be {value!r}: {error.message}")
    return typed


def _beside(file: Path, path: str) -> str:
    """A relative path starts from the project's folder, wherever in it the command runs."""
    if "://" in path or path in ("", "-", ":memory:"):
        return path
    path = os.path.expanduser(path)
    return path if file.parent == Path.cwd() else str(file.parent / path)


def _hint(name: str, known: list[str]) -> str:
    from difflib import get_close_matches

    near = get_close_matches(name, known)
    return f"; try {', '.join(near)}" if near else "; a setting is an option's long name"


def _reject(file: Path, cause: str) -> NoReturn:
    from ledger import InvalidInput

    raise InvalidInput(f"{file}: {cause}") from None
