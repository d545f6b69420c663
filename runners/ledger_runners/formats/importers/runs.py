"""A file's samples, checked and sorted into runs. Nothing here touches a ledger."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import asdict, astuple, replace

from ledger.domain.cases import Attempt, Case
from ledger.domain.errors import InvalidInput
from ledger.domain.numbers import canonical, equal
from ledger.domain.text import check_name, digest, question_key
from ledger_runners.formats import FileOptions, Suite
from ledger_runners.formats.case_rows import question_of
from ledger_runners.formats.columns import as_text
from ledger_runners.formats.importers.formats import read_log
from ledger_runners.formats.importers.labels import Labels, own_case
from ledger_runners.formats.importers.samples import Log, Sample, passed
from ledger_runners.formats.options import DETECT
from ledger_runners.formats.source import StrPath, open_source
from ledger_runners.formats.spool import Spool
from ledger_runners.formats.suite import suite_name

MAX_RUNS = 200  # each may hold two temporary files open
DEFAULT_VERSION = "imported"


@dataclass(frozen=True, slots=True, kw_only=True)
class ImportOptions:
    """What the user says over the file's own word. `suite` lends its labels, by question."""

    composer: str | None = None
    version: str | None = None
    role: str | None = None
    suite: Suite | None = None
    suite_name: str | None = None
    refusal: str | None = None
    file: FileOptions = DETECT


class ImportedRun:
    """One system's answers to one pass over the cases."""

    def __init__(self, composer: str, version: str, epoch: int, log: Log, said: ImportOptions):
        self.composer = check_name("composer", composer)
        self.version = check_name("version", version)
        self.epoch, self.format = epoch, log.format
        self.problems = log.problems
        self.unmatched = 0  # answers to questions that the user's suite lacks
        self.other_golds = 0  # answers whose own gold the user's suite overrules
        self._log, self._said = log, said
        self._named = said.suite_name or (said.suite.name if said.suite else log.suite)
        self.suite = check_name("suite", self._named or suite_name(log.problems.label))
        self._cases = Suite(self.suite)
        self._answers: Spool[tuple[Attempt, Mapping[str, bool]]] = Spool()
        self._content = 0

    @property
    def id(self) -> str:
        """From the content, in any order, and not from the file's name or container."""
        what = [self.composer, self.version, self.epoch, self._named, self.role, self.planned]
        return digest(json.dumps([*what, self._content]))[:16]

    @property
    def role(self) -> str:
        return self._said.role or (self._said.suite or self._cases).role

    @property
    def suite_digest(self) -> str:
        lent = self._said.suite
        return (lent if lent and not self.unmatched else self._cases).digest

    @property
    def planned(self) -> int:
        """How many cases the run was meant to have. More than `len()` if some were never run."""
        if self._said.suite:
            return len(self._said.suite) + self.unmatched
        return max(len(self), self._log.planned - self.problems.count)

    def __len__(self) -> int:
        return len(self._cases)

    def __iter__(self) -> Iterator[tuple[Case, Attempt, Mapping[str, bool]]]:
        """Each case, the attempt at it, and the source's verdicts by grader."""
        for case, (attempt, verdicts) in zip(self._cases, self._answers, strict=True):
            yield case, attempt, verdicts

    def add(self, sample: Sample, labels: Labels | None) -> None:
        case = self._joined(sample, labels) if labels else None
        if case is not None:
            self._cases.add(case, sample.place, has_id=True)
        else:
            try:
                case = own_case(sample.fields, self._log.read_number)
            except InvalidInput as error:
                lacking = f"{labels.suite.name} lacks the question, and " if labels else ""
                raise InvalidInput(f"{lacking}{error}") from None
            if labels:  # the file's ids and the suite's may clash
                case = replace(case, id="", pair_id=None)
            has_id = not labels and as_text("id", sample.fields.get("id")) is not None
            case = self._cases.add(case, sample.place, has_id=has_id)
            self.unmatched += labels is not None
        verdicts = {
            grader: verdict
            for grader, value in sample.verdicts.items()
            if (verdict := passed(value)) is not None
        }
        self._answers.add(case.id, (sample.attempt, verdicts))
        self._content += _fingerprint(case, sample.attempt)

    def _joined(self, sample: Sample, labels: Labels) -> Case | None:
        key = question_key(question_of(sample.fields))
        case = labels.find(key, self._answers.tally(key))
        if case is not None and sample.fields.get("gold") is not None:
            with suppress(InvalidInput):
                own = canonical(own_case(sample.fields, self._log.read_number).gold)
                self.other_golds += case.gold is None or not equal(own, canonical(case.gold))
        return case


def _fingerprint(case: Case, attempt: Attempt) -> int:
    """Leaves out what is unset, and the wording of reasons, so that an upgrade keeps run ids."""
    facts = {name: value for name, value in asdict(case).items() if value}
    patterns = [astuple(p) for reading in attempt.readings for p in reading.patterns]
    contexts = [reading.context for reading in attempt.readings]
    said = [attempt.answer, attempt.unit, attempt.failed, attempt.output, patterns, contexts]
    return int.from_bytes(hashlib.sha256(json.dumps([facts, said]).encode()).digest())


def read_runs(path: StrPath, options: ImportOptions | None = None) -> list[ImportedRun]:
    """One run for each system and epoch in a file, or InvalidInput that lists the bad rows."""
    said = options or ImportOptions()
    if said.role not in (None, "probe", "practice", "heldout"):
        raise InvalidInput(f"--role takes probe, practice or heldout, not {said.role!r}")
    try:
        refusal = None if said.refusal is None else re.compile(said.refusal, re.IGNORECASE)
    except re.error as error:
        raise InvalidInput(f"--refusal is not a regular expression: {error}") from None
    labels = Labels(said.suite) if said.suite else None
    runs: dict[tuple[str, str | None, int], ImportedRun] = {}
    with open_source(path) as source:
        log = read_log(source, said.file, refusal, needs_gold=labels is None)
        for sample in log.samples:
            key = sample.composer, sample.version, sample.epoch
            if key not in runs and len(runs) == MAX_RUNS:
                raise InvalidInput(
                    f"{source.label} has over {MAX_RUNS} models, versions and epochs"
                )
            with log.problems.at(sample.place):
                if key not in runs:
                    version = said.version or sample.version or DEFAULT_VERSION
                    composer = said.composer or sample.composer
                    runs[key] = ImportedRun(composer, version, sample.epoch, log, said)
                runs[key].add(sample, labels)
    found = [run for run in runs.values() if len(run)]
    log.problems.settle(sum(map(len, found)), skip=said.file.skip_invalid, noun="answers")
    models = list(dict.fromkeys(model for model, _, _ in runs))
    if said.composer and len(models) > 1:
        raise InvalidInput(f"--composer gives one name, but {source.label} has {', '.join(models)}")
    if labels and all(run.unmatched == len(run) for run in found):
        raise InvalidInput(f"no question of {source.label} is in {labels.suite.name}")
    return sorted(found, key=lambda run: run.epoch)
