"""`graduation` and `policy`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ledger_runners.cli.common import (
    DEFAULT_DB,
    Actor,
    AsOf,
    Db,
    Json,
    OnlyComposer,
    argument,
    note,
    open_ledger,
    option,
    print_json,
    print_table,
    prose,
    reading,
    say,
    short,
)
from ledger_runners.wording import some_of

if TYPE_CHECKING:
    from collections.abc import Sequence

    from ledger.domain.events import Policy
    from ledger.facade.proposals import Proposal, Readiness

ProposalId = Annotated[str, argument("ID", "A proposal's id, or a prefix of it.")]
Reason = Annotated[str | None, option("--reason", "TEXT", "Why.")]
Status = Literal["proposed", "withdrawn", "accepted", "rejected", "regressed", "revoked"]
_CASES_SHOWN = 4


def register(app: typer.Typer) -> None:
    group = typer.Typer(
        help="Decide when a category moves from refuse to solve.",
        no_args_is_help=True,
    )
    group.command("list")(list_proposals)
    for command in (why, accept, reject, revoke):
        group.command()(command)
    app.add_typer(group, name="graduation")
    policy = typer.Typer(help="Show or set the rules' thresholds.", no_args_is_help=True)
    policy.command("show")(show_policy)
    policy.command("set")(set_policy)
    app.add_typer(policy, name="policy")


def list_proposals(
    composer: OnlyComposer = None,
    status: Annotated[
        Status | None, option("--status", "STATUS", "Only these, such as proposed or accepted.")
    ] = None,
    as_of: AsOf = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """List proposals and their status."""
    with reading(db, as_of) as ledger:
        found = ledger.proposals(composer=composer, status=status)
    if as_json:
        print_json(found)
    elif found:
        print_proposals(found)
    else:
        note("No proposals. `cue-ledger graduation why CATEGORY` shows what is missing.")


def why(
    category: Annotated[str, argument("CATEGORY", "A category of a probe's confusers.")],
    composer: Annotated[
        str | None, option("--composer", "NAME", "Default: each that ran a probe.")
    ] = None,
    version: Annotated[
        str | None, option("--composer-version", "V", "Default: the last to run a probe.")
    ] = None,
    as_of: AsOf = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Show each of the six conditions as met or not, with its cases."""
    from ledger import NotFound

    with reading(db, as_of) as ledger:
        names = [composer] if composer else sorted({c.composer for c in ledger.composers()})
        known = [
            each for name in names for each in ledger.readiness(composer=name, version=version)
        ]
    found = [each for each in known if each.category == category]
    if not found:
        others = ", ".join(sorted({each.category for each in known}))
        hint = f"there are: {others}" if others else "run a probe suite first"
        raise NotFound(f"no complete probe run has confusers of category {category!r}; {hint}")
    if as_json:
        return print_json(found)
    for each in found:
        _print_readiness(each)


def accept(
    proposal: ProposalId,
    by: Actor,
    reason: Reason = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Count the category's confusers as solve in later runs."""
    with open_ledger(db) as ledger:
        _print_decision(ledger.accept(proposal, by=by, reason=reason), as_json)


def reject(
    proposal: ProposalId,
    by: Actor,
    reason: Reason = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Turn a proposal down, for this version of the composer."""
    with open_ledger(db) as ledger:
        _print_decision(ledger.reject(proposal, by=by, reason=reason), as_json)


def revoke(
    proposal: ProposalId,
    by: Actor,
    reason: Reason = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Take an acceptance back."""
    with open_ledger(db) as ledger:
        _print_decision(ledger.revoke(proposal, by=by, reason=reason), as_json)


def show_policy(as_of: AsOf = None, db: Db = DEFAULT_DB, as_json: Json = False) -> None:
    """Show the policy in force."""
    with reading(db, as_of) as ledger:
        _print_policy(ledger.policy(), as_json)


def set_policy(
    by: Actor,
    reason: Reason = None,
    min_templates: Annotated[
        int | None, option("--min-templates", "N", "Confuser templates needed.")
    ] = None,
    min_twins: Annotated[int | None, option("--min-twins", "N", "Solved twins needed.")] = None,
    min_heldout: Annotated[
        int | None, option("--min-heldout", "N", "Held-out solves needed.")
    ] = None,
    z: Annotated[float | None, option("--z", "Z", "The z of the Wilson floor.")] = None,
    min_count: Annotated[
        int | None, option("--min-count", "N", "The counts below which a floor is 0.")
    ] = None,
    probe_suite: Annotated[
        list[str] | None,
        option("--probe-suite", "NAME", "A probe that counts, or all. Repeatable."),
    ] = None,
    heldout_suite: Annotated[
        list[str] | None, option("--heldout-suite", "NAME", "The same, for held-out suites.")
    ] = None,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Change the policy. Floors and proposals follow."""
    from ledger import InvalidInput

    options = {
        "min_templates": min_templates,
        "min_twins": min_twins,
        "min_heldout": min_heldout,
        "z": z,
        "min_count": min_count,
        "probe_suites": [] if probe_suite == ["all"] else probe_suite or None,
        "heldout_suites": [] if heldout_suite == ["all"] else heldout_suite or None,
    }
    changes = {field: value for field, value in options.items() if value is not None}
    if not changes:
        raise InvalidInput("name something to set, such as --min-templates 10")
    with open_ledger(db, create=True) as ledger:
        _print_policy(ledger.set_policy(by=by, reason=reason, **changes), as_json)
        for role, names in (("probe", probe_suite), ("heldout", heldout_suite)):
            for name in () if names == ["all"] else names or ():
                if all(run.role != role for run in ledger.runs(suite=name)):
                    note(f"warning: no suite called {name} has been run with the role {role}")


def print_proposals(found: Sequence[Proposal]) -> None:
    print_table(
        ["id", "composer", "version", "category", "status", "note"],
        [(p.id, p.composer, short(p.version), p.category, p.status, _note(p)) for p in found],
    )


def _note(proposal: Proposal) -> str:
    if missed := proposal.regressions:
        return f"missed {some_of([each.case_id for each in missed], 1)}"
    return ": ".join(filter(None, (proposal.actor, proposal.reason)))


def _print_decision(proposal: Proposal, as_json: bool) -> None:
    if as_json:
        return print_json(proposal)
    say(f"{proposal.category} is {proposal.status} for {proposal.composer}, by {proposal.actor}.")


def _print_readiness(found: Readiness) -> None:
    proposal = found.proposal
    state = f"proposal {proposal.id} is {proposal.status}" if proposal else "not proposed"
    prose(f"{found.category}, for {found.composer} (version {found.version}): {state}")
    say()
    for condition in found.conditions:
        say(f"{condition.number}  {'met' if condition.met else 'NOT MET':7}  {condition.title}")
        ids = list(dict.fromkeys(ref.case_id for ref in condition.cases))
        for line in filter(None, (condition.detail, some_of(ids, _CASES_SHOWN))):
            prose(line, indent=" " * 12)
    say()


def _print_policy(policy: Policy, as_json: bool) -> None:
    if as_json:
        return print_json(policy)
    for field in policy.__struct_fields__:
        value = getattr(policy, field)
        say(f"{field:15} {', '.join(value) or 'all' if isinstance(value, tuple) else value}")
