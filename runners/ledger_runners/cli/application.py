"""The Typer application. Each module of this package adds its own commands in `register`."""

import importlib
import pkgutil
from typing import Annotated

import typer

from ledger_runners import cli
from ledger_runners.cli.defaults import apply_project_defaults
from ledger_runners.cli.help import Sections, lay_out

app = typer.Typer(
    name="cue-ledger",
    cls=Sections,
    context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
    help="An evaluation record for systems that must refuse rather than guess.",
    epilog="Exit status: 0 passed, 1 a gate or check failed, 2 bad input or no database.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they print local variables, which can hold a password
    rich_markup_mode=None,
)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"cue-ledger {version('cue-ledger')}")
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    apply_project_defaults(context)


for _found in pkgutil.iter_modules(cli.__path__):
    _module = importlib.import_module(f"{cli.__name__}.{_found.name}")
    if hasattr(_module, "register"):
        _module.register(Sections.declared)
lay_out(Sections.declared)
