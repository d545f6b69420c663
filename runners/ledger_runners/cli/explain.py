"""`cue-ledger explain`."""

from typing import Annotated

import typer

from ledger_runners.cli.common import Json, argument, print_json, say, visible


def explain(
    text: Annotated[str, argument("TEXT", "A word problem, or a single sentence.")],
    as_json: Json = False,
) -> None:
    """Show what each stage of the built-in reader makes of a text."""
    from ledger import InvalidInput
    from ledger_runners.composers import explaining

    if not text.strip():
        raise InvalidInput("the text to explain is empty")
    stages = explaining.explain(text)
    if as_json:
        print_json([{"stage": stage.name, "lines": stage.lines} for stage in stages])
        return
    for stage in stages:
        say(stage.name)
        for line in stage.lines:
            say(f"  {visible(line)}")


def register(app: typer.Typer) -> None:
    """Add the command."""
    app.command()(explain)
