"""Public names, arguments, fields, flags and routes, pinned one to a line.

`python -m tests.test_public_surface` adds the new ones to the file, and never removes any.
"""

import dataclasses
import inspect
import re
import typing
from pathlib import Path

import typer

import ledger
import ledger.audit
import ledger.inner
import ledger_runners
from ledger_runners.cli import app
from ledger_runners.service.app import create_app

PINNED = Path(__file__).with_name("public_surface.txt")
# These are made by `Ledger.open`, `read_suite` and `calibrate`, never by hand.
INTERNAL = (
    "ledger.Ledger(",
    "ledger_runners.Suite(",
    "ledger_runners.Suite.add(",
    "ledger.Certificate(",
)
# Members that other parts of the project need, and users do not.
NOT_PROMISED = {
    "Certificate": {"floors", "gate", "model", "vetoes"},
    "ChatModel": {"ask"},
    "QuestionCorrected": {"key", "key_at", "question_digest", "upgrade", "version_needed"},
}
MADE_BY_USERS = """Attempt Baseline Case Certificate Correction Ledger Pattern Reading Reliability
    Snapshot Trust"""
GIVEN_BACK = {
    f"ledger.{name}"
    for name in ledger.__all__
    if name not in MADE_BY_USERS.split() and not issubclass(getattr(ledger, name), Exception)
}


def python_surface():
    """A type that is only ever given back promises its members, and not its constructor."""
    exported = [
        (f"{module.__name__}.{name}", getattr(module, name))
        for module in (ledger_runners, ledger, ledger.audit)
        for name in module.__all__
    ]
    made_by_users = [(name, thing) for name, thing in exported if name not in GIVEN_BACK]
    yield from (name for name, _ in exported if name in GIVEN_BACK)
    yield from (f"{name}{arguments(thing)}" for name, thing in made_by_users)
    waiting, seen = [*made_by_users], set()
    for name, thing in waiting:  # it grows by the types that these return
        if thing in seen:
            continue
        seen.add(thing)
        hints = []
        if inspect.isclass(thing):
            for member, value in members(thing):
                yield f"{name}.{member}{arguments(value)}"
                hints += returned(value)
            yield from (f"{name}.{field}" for field in fields(thing))
            hints += [hint for field, hint in hints_of(thing).items() if field in fields(thing)]
        else:
            hints += returned(thing)
        waiting += [(f"returned {kind.__name__}", kind) for kind in own_classes(hints)]


def is_promised(kind, name):
    return not name.startswith("_") and name not in NOT_PROMISED.get(kind.__name__, ())


def members(kind):
    for name, value in inspect.getmembers(kind):
        code = value.fget if isinstance(value, property) else getattr(value, "func", value)
        if is_promised(kind, name) and inspect.isroutine(code) and is_ours(code):
            yield name, value


def fields(kind):
    names = getattr(kind, "__struct_fields__", None) or getattr(kind, "_fields", [])
    if dataclasses.is_dataclass(kind):
        names = [field.name for field in dataclasses.fields(kind)]
    return [name for name in names if is_promised(kind, name)]


def arguments(thing):
    """In order, with `=` after those that are optional."""
    if not callable(thing) or (inspect.isclass(thing) and issubclass(thing, Exception)):
        return ""
    bare = [
        p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else ...)
        for p in inspect.signature(thing).parameters.values()
        if p.name != "self" and not p.name.startswith("_")
    ]
    return str(inspect.Signature(bare)).replace("Ellipsis", "")


def returned(code):
    return [hints_of(getattr(code, "fget", code)).get("return")]


def hints_of(thing):
    try:
        return typing.get_type_hints(
            thing,
            localns={n: getattr(ledger, n) for n in ledger.__all__}
            if inspect.isroutine(thing)
            else None,
        )
    except TypeError:
        return {}


def own_classes(hints):
    for hint in hints:
        if inspect.isclass(hint) and is_ours(hint):
            yield hint
        yield from own_classes(typing.get_args(hint))


def is_ours(thing):
    return (getattr(thing, "__module__", None) or "").startswith("ledger")


def command_surface(command, path="cue-ledger"):
    yield path
    for parameter in command.params:
        if parameter.param_type_name == "option":
            yield from (f"{path} {flag}" for flag in parameter.opts + parameter.secondary_opts)
    for name, each in getattr(command, "commands", {}).items():
        yield from command_surface(each, f"{path} {name}")


def http_surface():
    with ledger.Ledger.open(":memory:") as empty:
        web = create_app(empty)
        for route in web.routes:
            yield from (f"{method} {route.path}" for method in route.methods - {"HEAD"})
        for path, operations in web.openapi()["paths"].items():
            for method, operation in operations.items():
                names = [p["name"] for p in operation.get("parameters", ()) if p["in"] == "query"]
                yield from (f"{method.upper()} {path} ?{name}" for name in names)


def surface():
    names = (line for line in python_surface() if not line.startswith(INTERNAL))
    return {*names, *command_surface(typer.main.get_command(app)), *http_surface()}


def still_works(old, new):
    """A signature may gain optional arguments, after those that can be given by position."""
    (name, before), (other, after) = parts(old), parts(new)
    ordered = before[: before.index("*")] if "*" in before else before
    # An argument that was required may become optional.
    after = [each.rstrip("=") if each.rstrip("=") in before else each for each in after]
    added = set(after) - set(before)
    return (
        name == other
        and after[: len(ordered)] == ordered
        and set(before) <= set(after)
        and all(each.endswith("=") or each.startswith("*") for each in added)
    )


def parts(line):
    name, _, inside = line.partition("(")
    return name, re.findall(r"[^, )]+", inside)


def pinned():
    return set(PINNED.read_text(encoding="utf-8").splitlines())


def test_nothing_public_is_gone_or_changed():
    now = surface()
    assert [old for old in pinned() - now if not any(still_works(old, new) for new in now)] == []


def test_nothing_became_public_by_accident():
    assert sorted(surface() - pinned()) == []


def test_the_inner_names_stay_out_of_the_package():
    assert ledger.inner.KINDS and not hasattr(ledger, "KINDS")


def test_what_counts_as_a_break():
    assert still_works("f(a, *, b=)", "f(a, c=, *, d=, b=)")
    for changed in ("g(a, *, b=)", "f(a)", "f(c=, a, *, b=)", "f(a, *, b)", "f(a, *, b=, c)"):
        assert not still_works("f(a, *, b=)", changed)


if __name__ == "__main__":
    known = pinned() if PINNED.exists() else set()
    PINNED.write_text("\n".join(sorted(known | surface())) + "\n", encoding="utf-8")
