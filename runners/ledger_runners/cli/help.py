"""The layout of `--help`: commands in sections, and values by name rather than by type."""

import inspect
import re
from collections import UserDict
from typing import Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup
from typer.main import get_command_name, get_group

SECTIONS = {
    "Start here": ("demo", "run", "import", "calibrate", "view"),
    "Look at the results": (
        "runs",
        "show",
        "slices",
        "cues",
        "history",
        "diff",
        "compare",
        "report",
    ),
    "Serve real traffic": ("answer", "label", "watch", "drift"),
    "Check in CI": ("gate", "baseline", "audit"),
    "Work on cases and the built-in reader": ("suite", "fetch", "explain"),
    "Decide and correct": ("graduation", "policy", "correct", "retract", "erase"),
    "Operate": ("serve", "worker", "status", "verify", "rebuild", "export", "restore"),
}


class Commands(UserDict[str, Any]):
    """Builds a command when it is looked up, since building them all is a fifth of start-up."""

    def __init__(self, declared: typer.Typer) -> None:
        super().__init__()
        self.gists: dict[str, str] = {}
        for command in declared.registered_commands:
            assert command.callback
            name = command.name or get_command_name(command.callback.__name__)
            text = command.help or inspect.getdoc(command.callback)
            self._add(name, text).registered_commands.append(command)
        for group in declared.registered_groups:
            assert group.typer_instance
            text = group.typer_instance.info.help
            self._add(str(group.name), text).registered_groups.append(group)

    def _add(self, name: str, text: str | None) -> typer.Typer:
        self.gists[name] = str(text).partition("\n\n")[0]
        alone = self.data[name] = typer.Typer(rich_markup_mode=None)
        return alone

    def __getitem__(self, name: str) -> Any:
        if isinstance(self.data[name], typer.Typer):
            self.data[name] = get_group(self.data[name]).commands[name]
        return self.data[name]


class Sections(TyperGroup):
    """The root command. Its own commands are those of `declared`, built as they are needed."""

    declared = typer.Typer()

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        commands = Commands(self.declared)
        commands.update(self.commands)  # any that a program has added to the application
        self.commands, self._gists = commands, commands.gists

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for title, names in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(n.ljust(width), self._gists[n]) for n in names])


class Command(TyperCommand):
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *(name for name, _ in self._arguments())]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        options = [p for p in self.get_params(ctx) if not isinstance(p, TyperArgument)]
        for title, rows in (
            ("Arguments", self._arguments()),
            ("Options", [_row(option, ctx) for option in options]),
        ):
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows)

    def _arguments(self) -> list[tuple[str, str]]:
        arguments = [p for p in self.params if isinstance(p, TyperArgument)]
        return [(p.metavar or str(p.name).upper(), p.help or "") for p in arguments]


def lay_out(app: typer.Typer) -> None:
    """Gives the layout to every command that has no class of its own."""
    for command in app.registered_commands:
        if command.cls in (None, TyperCommand):
            command.cls = Command
    for group in app.registered_groups:
        if group.typer_instance:
            lay_out(group.typer_instance)


def _row(option: Any, ctx: Any) -> tuple[str, str]:
    flags, meaning = option.get_help_record(ctx)
    return re.sub(r"<[\w \[\]]+>", option.name.upper(), flags), meaning
