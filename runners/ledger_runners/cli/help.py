"""The layout of `--help`: commands in sections, and values by name rather than by type."""

import re
from typing import Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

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


class Sections(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for title, names in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(n.ljust(width), _gist(self.commands[n])) for n in names])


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


def _gist(command: Any) -> str:
    return str(command.help).partition("\n\n")[0]
