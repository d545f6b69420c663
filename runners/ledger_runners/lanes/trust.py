"""The trust gate as a wrapper, for a composer that serves outside any run."""

import inspect
import re
import sys
from collections.abc import Awaitable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from ledger.certificate import Certificate
from ledger.domain.cases import Attempt
from ledger.domain.errors import InvalidInput
from ledger.domain.events import MARGIN, By, StoredAttempt
from ledger.domain.kinds import KINDS, Kind, check_kind
from ledger.domain.reliability import Snapshot
from ledger.domain.trust_gate import TrustGate
from ledger_runners.lanes.answers import as_attempt, as_stored
from ledger_runners.lanes.calling import Composer, is_async, is_model
from ledger_runners.lanes.loading import BUILT_IN_PACKAGE, load, split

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
    if not any_version:
        _check_owner(snapshot, composer, function, version)
    wrapper = AsyncTrusted if is_async(function) else Trusted
    return wrapper(composer, function, gate, kind)


def unwrap(composer: Composer) -> tuple[Composer, TrustGate | None]:
    """A lane applies the gate itself, so that a gated run is never taken for evidence."""
    return (composer.composer, composer.gate) if isinstance(composer, Trusted) else (composer, None)


def _check_owner(
    evidence: Snapshot | Certificate, named: str | Composer, function: Composer, version: str | None
) -> None:
    """Names and versions that a person chose say nothing of code, so only `version` tests them."""
    from ledger_runners.lanes.versions import name_of, version_of  # that module imports this one

    if evidence.version is None:
        return  # nothing is recorded, so the gate refuses everything
    recorded = _already_loaded(evidence.composer)
    is_same_function = recorded is not None and inspect.unwrap(function) == inspect.unwrap(recorded)
    if recorded is not None and not is_same_function and version is None:
        found = f"this is {name_of(named)}"
    elif version is not None and version != evidence.version:
        found = f"this is version {version}"
    elif version is None and _SOURCE_HASH.fullmatch(evidence.version):
        now = version_of(named)
        if evidence.version == now or (
            is_same_function and evidence.version == version_of(evidence.composer)
        ):
            return
        found = f"this is {name_of(named)}, version {now}"
    else:
        return
    raise InvalidInput(
        f"the {type(evidence).__name__.lower()} is for {evidence.composer}, version "
        f"{evidence.version}, but {found}. Gather evidence for it, or give any_version=True"
    )


def _already_loaded(name: str) -> Composer | None:
    """The function that a recorded name stands for. A name from a file never causes an import."""
    try:
        module = split(name)[0] if ":" in name else BUILT_IN_PACKAGE
        return load(name) if module in sys.modules else None
    except InvalidInput:
        return None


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
