"""`graduation` and `policy`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ledger.inner import counted, some_of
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

if TYPE_CHECKING:
    from collections.abc import Sequence

    from ledger import CaseRef, Policy, Proposal, Readiness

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
    """List proposals, with their status and cautions."""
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
    confirm: Annotated[
        bool, typer.Option("--confirm", help="Show its cautions, and ask first.")
    ] = False,
    db: Db = DEFAULT_DB,
    as_json: Json = False,
) -> None:
    """Count the category's confusers as solve in later runs."""
    with open_ledger(db) as ledger:
        seen = _confirmed_cautions(ledger.proposal(proposal)) if confirm else None
        _print_decision(ledger.accept(proposal, by=by, reason=reason, cautions_seen=seen), as_json)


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
    """End every acceptance of the category, for its composer."""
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
        int | None, option("--min-heldout", "N", "Solved held-out templates needed.")
    ] = None,
    min_heldout_share: Annotated[
        float | None, option("--min-heldout-share", "SHARE", "The share of them, from 0 to 1.")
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
        "min_heldout_share": min_heldout_share,
        "z": z,
        "min_count": min_count,
        "probe_suites": [] if probe_suite == ["all"] else probe_suite or None,
        "heldout_suites": [] if heldout_suite == ["all"] else heldout_suite or None,
    }
    changes = {field: value for field, value in options.items() if value is not None}
    if not changes:
        raise InvalidInput("name something to set, such as --min-templates 10")
    with open_ledger(db, create=True) as ledger:
        policy = ledger.set_policy(by=by, reason=reason, **changes)
        _print_policy(policy, as_json)
        for role, names in (("probe", policy.probe_suites), ("heldout", policy.heldout_suites)):
            for name in names:
                if all(run.role != role for run in ledger.runs(suite=name)):
                    note(f"warning: no suite called {name} has been run with the role {role}")


def print_proposals(found: Sequence[Proposal]) -> None:
    """A table, and below it each caution once, with the proposals that it is about."""
    print_table(
        ["id", "composer", "version", "category", "status", "note"],
        [(p.id, p.composer, short(p.version), p.category, p.status, _note(p)) for p in found],
    )
    about: dict[str, list[str]] = {}
    for proposal in found:
        for caution in proposal.cautions:
            about.setdefault(caution, []).append(proposal.id)
    grouped: dict[tuple[str, ...], list[str]] = {}
    for caution, ids in about.items():
        grouped.setdefault(tuple(ids), []).append(caution)
    for proposals, cautions in grouped.items():
        say()
        _print_cautions(cautions, f"Cautions for {', '.join(proposals)}:")


def _print_cautions(cautions: Sequence[str], heading: str) -> None:
    if cautions:
        prose(heading)
    for caution in cautions:
        prose(caution, indent="  ")


def _confirmed_cautions(proposal: Proposal) -> Sequence[str]:
    """All on stderr, so that `--json` stays whole. Anything but a yes exits with 1."""
    for caution in proposal.cautions:
        note(f"caution: {caution}")
    note(f"Accept {proposal.category} for {proposal.composer}? [y/N]")
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        note("Nothing was decided.")
        raise typer.Exit(1)
    return proposal.cautions


def _note(proposal: Proposal) -> str:
    parts = []
    if proposal.regressions:
        missed = list(dict.fromkeys(ref.case_id for ref in proposal.regressions))
        parts.append(f"missed {some_of(missed, 1)}")
    else:
        parts.append(": ".join(filter(None, (proposal.actor, proposal.reason))))
    if proposal.status in ("revoked", "regressed") and proposal.accepted_by:
        parts.append(f"accepted by {proposal.accepted_by}")
    if proposal.cautions:
        parts.append(counted(len(proposal.cautions), "caution"))
    return "; ".join(filter(None, parts))


def _print_decision(proposal: Proposal, as_json: bool) -> None:
    if as_json:
        return print_json(proposal)
    say(f"{proposal.category} is {proposal.status} for {proposal.composer}, by {proposal.actor}.")
    _print_cautions(proposal.cautions, "Cautions, stored with the decision:")


def _print_readiness(found: Readiness) -> None:
    proposal = found.proposal
    state = f"proposal {proposal.id} is {proposal.status}" if proposal else "not proposed"
    prose(f"{found.category}, for {found.composer} (version {found.version}): {state}")
    if found.graduated_on not in (None, found.version):
        prose(f"The category has already graduated, on version {found.graduated_on}.")
    if proposal and proposal.accepted_by:
        say(f"Accepted by {proposal.accepted_by}, {proposal.accepted:%Y-%m-%d %H:%M} UTC.")
    if proposal and proposal.regressions:
        prose(f"Missed since: {_attempts(proposal.regressions)}")
    say()
    for condition in found.conditions:
        say(f"{condition.number}  {'met' if condition.met else 'NOT MET':7}  {condition.title}")
        ids = list(dict.fromkeys(ref.case_id for ref in condition.cases))
        cases = some_of(ids, _CASES_SHOWN) if condition.met else _attempts(condition.cases)
        for line in filter(None, (condition.detail, cases)):
            prose(line, indent=" " * 12)
    say()
    if proposal and proposal.cautions:
        _print_cautions(proposal.cautions, "Cautions:")
        say()


def _attempts(refs: Sequence[CaseRef]) -> str:
    """Such as "c1, c2 in run 3f9a; x outside a run"."""
    by_run: dict[str, list[str]] = {}
    for ref in refs:
        place = f"in run {ref.run_id[:12]}" if ref.run_id else "outside a run"
        by_run.setdefault(place, []).append(ref.case_id)
    places = [f"{some_of(ids, _CASES_SHOWN)} {place}" for place, ids in by_run.items()]
    return "; ".join(places[:_CASES_SHOWN])


def _print_policy(policy: Policy, as_json: bool) -> None:
    if as_json:
        return print_json(policy)
    for field in policy.__struct_fields__:
        value = getattr(policy, field)
        if isinstance(value, tuple):
            value = ", ".join(value) or "all"
        say(f"{field:18} {value}")
