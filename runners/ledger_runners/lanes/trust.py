"""The trust gate as a wrapper, for a composer that serves outside any run."""

import inspect
import re
import sys
import warnings
from collections.abc import Awaitable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ledger import Attempt, Certificate, InvalidInput, Snapshot, StoredAttempt
from ledger.inner import KINDS, MARGIN, By, Kind, TrustGate, check_kind
from ledger_runners.lanes.answers import as_attempt, as_stored
from ledger_runners.lanes.calling import Composer, is_async, is_model
from ledger_runners.lanes.loading import BUILT_IN_PACKAGE, load, split
from ledger_runners.lanes.sources import sources

_SOURCE_HASH = re.compile("[0-9a-f]{12}")


@dataclass(frozen=True)
class Trusted:
    """`named` is the composer as it was given, so that a run records it under the same name."""

    named: str | Composer
    composer: Composer
    gate: TrustGate
    kind: Kind | None = None

    def __call__(self, question: str) -> Any:
        if is_model(self.composer):
            return self._gated(question, self.composer(question, kind=self.kind))
        result = self.composer(question)
        if inspect.isawaitable(result):
            return self._later(question, result)
        return self._gated(question, result)

    async def _later(self, question: str, result: Awaitable[Any]) -> Attempt:
        return self._gated(question, await result)

    def _gated(self, question: str, result: Any) -> Attempt:
        kind = self.kind or _kind_of(result)
        stored = as_stored(result, kind, question)
        gated = self.gate(question, stored, kind)
        if stored.failed or not isinstance(result, Attempt):
            return as_attempt(gated)
        return result if gated is stored else _as_ruled(result, gated)


class AsyncTrusted(Trusted):
    """The same, for a composer that is awaited."""

    async def __call__(self, question: str) -> Attempt:
        return await self._later(question, self.composer(question))


def trusted(
    composer: str | Composer,
    snapshot: Snapshot | Certificate,
    theta: float | None = None,
    *,
    by: By | None = None,
    margin: float = MARGIN,
    kind: Kind | None = None,
    version: str | None = None,
    any_version: bool = False,
) -> Composer:
    """Put a composer behind the trust gate.

    Args:
        composer: A built-in name, `module:function` or a callable.
        snapshot: A Certificate, or a Snapshot whose floors must reach `theta`.
        theta: The floor that every pattern of an answer needs. Only for a Snapshot.
        by: `cue` or `context`. By default a reading that names a context is judged by it.
        margin: The lead in floor that settles readings that disagree.
        kind: The kind of answer. By default the certificate's, or what the readings show.
        version: The composer's version, where you name versions yourself.
        any_version: Use the evidence even if it is about another composer or version.

    Returns:
        A composer that refuses what the gate does not allow, and keeps each attempt's confidence,
        signals and cost. It is async, or can be pickled, if `composer` is or can.

    Raises:
        InvalidInput: A setting is bad, or the evidence is about another composer or version.
    """
    if kind is not None:
        check_kind(kind)
    if not isinstance(snapshot, Certificate):
        gate = TrustGate.on_floors(snapshot, theta, by, margin)  # type: ignore[arg-type]
    elif (theta, by, margin) != (None, None, MARGIN):
        raise InvalidInput("a certificate has its own threshold, so give no theta, by or margin")
    else:
        gate, kind = snapshot.gate, kind or snapshot.kind
    function = load(composer)
    if isinstance(function, Trusted):
        raise InvalidInput("this composer is behind a trust gate already")
    if not any_version and (other := _mismatch(snapshot, composer, function, version)):
        raise InvalidInput(
            f"the {type(snapshot).__name__.lower()} is for {snapshot.composer}, version "
            f"{snapshot.version}, but this is {other}. Gather evidence for it, or give "
            "any_version=True"
        )
    wrapper = AsyncTrusted if is_async(function) else Trusted
    return wrapper(composer, function, gate, kind)


def unwrap(composer: Composer) -> tuple[Composer, TrustGate | None]:
    """A lane applies the gate itself, so that a gated run is never taken for evidence."""
    return (composer.composer, composer.gate) if isinstance(composer, Trusted) else (composer, None)


def _mismatch(
    evidence: Snapshot | Certificate, named: str | Composer, function: Composer, version: str | None
) -> str | None:
    """What this composer is, if it can be told apart from the one that the evidence is about.

    A name or a version that a person chose says nothing of code, so only `version` can test it,
    unless the composer states its own, as a model and a built-in composer do.
    """
    # That module imports this one.
    from ledger_runners.lanes.versions import name_of, settings_of, version_of

    if evidence.version is None:
        return None  # nothing is recorded, so the gate refuses everything
    if version is not None:
        return None if version == evidence.version else f"version {version}"
    is_snapshot = isinstance(evidence, Snapshot)
    # A snapshot judges patterns alone, so it also serves a wrapper that passes them on.
    candidates = [function, *(_wrapped_by(function) if is_snapshot else ())]
    if recorded := [each for each in candidates if _stands_for(evidence.composer, each)]:
        named, function = evidence.composer, recorded[0]
    elif name_of(named) != evidence.composer and _names_code(evidence.composer):
        return name_of(named)
    states_its_own = is_model(function) or (_is_built_in(name_of(function)) and not is_snapshot)
    if not (states_its_own or _SOURCE_HASH.fullmatch(evidence.version)):
        return None
    version = version_of(named, settings_of(named, function))
    if version != evidence.version:
        if not (is_snapshot and _is_built_in(evidence.composer)):
            return f"{name_of(named)}, version {version}"
        # An upgrade of this package must not stop a program that has a pickled snapshot.
        warnings.warn(f"the snapshot is of an earlier version of {evidence.composer}", stacklevel=3)
    return None


def _wrapped_by(function: Composer) -> list[Composer]:
    """The functions that a plain function names, or that an object holds."""
    if inspect.isfunction(function):
        named = inspect.getclosurevars(function)
        held = [*named.nonlocals.values(), *named.globals.values()]
        modules = [each for each in held if inspect.ismodule(each)]
        held += [getattr(m, name, None) for m in modules for name in function.__code__.co_names]
    else:
        held = list(getattr(function, "__dict__", {}).values())
    return list(filter(callable, held))


def _is_built_in(name: str) -> bool:
    return name in getattr(sys.modules.get(BUILT_IN_PACKAGE), "BUILT_IN", ())


def _stands_for(name: str, function: Composer) -> bool:
    """Whether a recorded name is this function's. A name from a file never causes an import."""
    try:
        module, attribute = split(name) if ":" in name else (BUILT_IN_PACKAGE, name)
        if module in sys.modules and inspect.unwrap(load(name)) == inspect.unwrap(function):
            return True
    except InvalidInput:
        return False
    # A script that is run knows its own functions under the name `__main__`.
    script = sys.modules["__main__"]
    return getattr(script, attribute, None) is function and (
        Path(getattr(script, "__file__", "")).stem == module.rpartition(".")[2]
    )


def _names_code(name: str) -> bool:
    """Whether a recorded name is a built-in composer or is in a module, and so is no mere label."""
    if ":" not in name:
        return _is_built_in(name)
    try:
        module = split(name)[0]
    except InvalidInput:
        return False
    return module in sys.modules or bool(sources(module))


def _kind_of(result: Any) -> Kind:
    """Numbers, unless a reading's value is something else."""
    try:
        for reading in result.readings if isinstance(result, Attempt) else ():
            KINDS["number"].parse(reading.value)
    except InvalidInput:
        return "label"
    return "number"


def _as_ruled(attempt: Attempt, ruled: StoredAttempt) -> Attempt:
    """The gate's ruling, with the values as the composer wrote them."""
    readings = zip(attempt.readings, ruled.readings, strict=True)
    answer = next((own.value for own, stored in readings if stored.value == ruled.answer), None)
    return replace(
        attempt,
        answer=answer,
        unit=ruled.unit,
        stage=ruled.stage,
        reason=ruled.reason,
        trace=ruled.trace,
        prose=ruled.prose,
    )
