"""A file's samples, checked and sorted into runs. Nothing here touches a ledger."""

import hashlib
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import astuple, replace

from ledger import Attempt, Case, InvalidInput
from ledger.inner import KINDS, check_name, counted, digest, question_key, store_case
from ledger_runners.formats import FileOptions, Suite
from ledger_runners.formats.case_rows import CaseReader, Fields, question_of
from ledger_runners.formats.columns import as_text
from ledger_runners.formats.importers.attempts import AttemptReader, rule_of
from ledger_runners.formats.importers.formats import read_log
from ledger_runners.formats.importers.labels import Labels
from ledger_runners.formats.importers.samples import Log, Reply, Sample, passed
from ledger_runners.formats.limits import MAX_RUNS
from ledger_runners.formats.options import DETECT
from ledger_runners.formats.rows import Problems
from ledger_runners.formats.source import StrPath, open_source
from ledger_runners.formats.spool import Spool
from ledger_runners.formats.suite import facts_of, suite_name

DEFAULT_VERSION = "imported"
# Ends a run's source. Raise the number when the same file would be read otherwise; see earlier.py.
READER_MARK = " (reader 3)"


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


@dataclass(slots=True)
class ImportedFile:
    """What the runs of one file share. `notes` and `ignored_columns` are for the user to read."""

    log: Log
    problems: Problems
    cases: CaseReader
    attempts: AttemptReader
    labels: Labels | None
    notes: list[str] = field(default_factory=list)
    ignored_columns: list[str] = field(default_factory=list)


class ImportedRun:
    """One system's answers to one pass over the cases."""

    def __init__(
        self, composer: str, version: str, epoch: int, file: ImportedFile, said: ImportOptions
    ) -> None:
        self.composer = check_name("composer", composer)
        self.version = check_name("version", version)
        self.epoch, self.format = epoch, file.log.format
        self.file, self.problems = file, file.problems
        self.unmatched = 0  # answers to questions that the user's suite lacks
        self.other_golds = 0  # answers whose own gold the user's suite overrules
        self.rules: Counter[str] = Counter()  # how many outputs each rule of the extractor read
        self._said = said
        self._named = said.suite_name or (said.suite.name if said.suite else file.log.suite)
        self.suite = check_name("suite", self._named or suite_name(file.problems.label))
        self._cases = Suite(self.suite)
        self._answers: Spool[tuple[Attempt, Mapping[str, bool]]] = Spool()
        self._content = 0
        self.left_out = 0  # samples that were cancelled, or struck out in the source

    @property
    def id(self) -> str:
        """From the content, in any order, and not from the file's name or container."""
        what = [self.composer, self.version, self.epoch, self._named, self.role, self.planned]
        return digest(json.dumps([*what, self._content]))[:16]

    @property
    def source(self) -> str:
        return f"{self.format}: {Path(self.problems.label).name}{READER_MARK}"

    @property
    def is_named_by_harness(self) -> bool:
        """Whether its composer and version were worked out from a log, with no word of the user."""
        is_harness = self.format in ("inspect", "lm-eval")
        return is_harness and not self._said.composer and not self._said.version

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
        return max(len(self) + self.left_out, self.file.log.planned - self.problems.count)

    def __len__(self) -> int:
        return len(self._cases)

    def __iter__(self) -> Iterator[tuple[Case, Attempt, Mapping[str, bool]]]:
        """Each case, the attempt at it, and the source's verdicts by grader."""
        for case, (attempt, verdicts) in zip(self._cases, self._answers, strict=True):
            yield case, attempt, verdicts

    def add(self, sample: Sample) -> None:
        """Takes a sample in. Raises InvalidInput, and takes nothing, if its row is bad."""
        if sample.reply is None:
            self.left_out += 1
            return
        case, attempt = self._add_case(sample, sample.reply)
        verdicts = {
            grader: verdict
            for grader, value in sample.verdicts.items()
            if (verdict := passed(value)) is not None
        }
        self._answers.add(case.id, (attempt, verdicts))
        self._content += _fingerprint(case, attempt)
        if rule := rule_of(attempt.trace):
            self.rules[rule] += 1

    def _add_case(self, sample: Sample, reply: Reply) -> tuple[Case, Attempt]:
        labels, fields = self.file.labels, sample.fields
        if fields.get("context") and not reply.patterns:
            if self.file.cases.kind_of(fields) == "number":
                self.file.log.notes.add("`context` is ignored in rows that have no patterns")
            elif not fields.get("body"):
                fields = {**fields, "body": fields["context"]}  # the passage, as in SQuAD
        lent = self._lent_case(fields, labels) if labels else None
        case = lent or self._own_case(fields)
        attempt = self.file.attempts.attempt(reply, case, fields)
        has_own_id = not labels and as_text("id", fields.get("id")) is not None
        case = self._cases.add(case, sample.place, has_id=bool(lent) or has_own_id)
        if labels and not lent:
            self.unmatched += 1
        return case, attempt

    def _own_case(self, fields: Fields) -> Case:
        labels = self.file.labels
        if labels is None:
            return self.file.cases.case(fields)
        try:
            case = self.file.cases.case(fields)
        except InvalidInput as error:
            raise InvalidInput(f"{labels.suite.name} lacks the question, and {error}") from None
        return replace(case, id="", pair_id=None)  # the file's ids and the suite's may clash

    def _lent_case(self, fields: Fields, labels: Labels) -> Case | None:
        key = question_key(question_of(fields))
        case = labels.find(key, self._answers.tally(key))
        if case is not None and fields.get("gold") is not None:
            with suppress(InvalidInput):
                if not _share_a_gold(case, self.file.cases.case(fields)):
                    self.other_golds += 1
        return case


def _share_a_gold(lent: Case, own: Case) -> bool:
    if lent.gold is None or own.gold is None:
        return lent.gold is None and own.gold is None
    theirs, ours = store_case(lent).golds, store_case(replace(own, kind=lent.kind)).golds
    return any(KINDS[lent.kind].equal(left, right) for left in theirs for right in ours)


def _fingerprint(case: Case, attempt: Attempt) -> int:
    """Leaves out what is unset, the wording of reasons and the cost, which no figure rests on."""
    patterns = [astuple(p) for reading in attempt.readings for p in reading.patterns]
    contexts = [reading.context for reading in attempt.readings]
    said = [attempt.answer, attempt.unit, attempt.failed, attempt.output, patterns, contexts]
    scores = [attempt.confidence, attempt.signals]
    content = [facts_of(case), said] if scores == [None, None] else [facts_of(case), said, scores]
    return int.from_bytes(hashlib.sha256(json.dumps(content).encode()).digest())


def spelling_key(name: str) -> str:
    """What the spellings of one model's name share, whatever their case and Unicode form."""
    return KINDS["label"].normal(name)


def read_runs(path: StrPath, options: ImportOptions | None = None) -> list[ImportedRun]:
    """One run for each system and epoch in a file, or InvalidInput that lists the bad rows."""
    said = options or ImportOptions()
    if said.role not in (None, "probe", "practice", "heldout"):
        raise InvalidInput(f"--role takes probe, practice or heldout, not {said.role!r}")
    try:
        refusal = None if said.refusal is None else re.compile(said.refusal, re.IGNORECASE)
    except re.error as error:
        raise InvalidInput(f"--refusal is not a regular expression: {error}") from None
    with open_source(path) as source:
        log = read_log(source, said.file, needs_gold=said.suite is None)
        cases = CaseReader(lambda: _survey(log), log.read_number, said.file, is_typed=log.is_typed)
        attempts = AttemptReader(log, cases, refusal, said.suite)
        labels = Labels(said.suite) if said.suite else None
        file = ImportedFile(log, Problems(source.label), cases, attempts, labels)
        found = _sorted_into_runs(file, said)
    answers = sum(map(len, found))
    if found and not answers and not file.problems.count:
        raise InvalidInput(f"{source.label} holds no answers: {'; '.join(sorted(log.notes))}")
    file.problems.settle(answers, skip=said.file.skip_invalid, noun="answers")
    if labels and all(run.unmatched == len(run) for run in found):
        raise InvalidInput(f"no question of {source.label} is in {labels.suite.name}")
    file.notes += [*cases.notes, *sorted(log.notes)]
    if attempts.declining:
        file.notes.append(
            f'{counted(attempts.declining, "output")} declined to answer, as in "I don\'t know". '
            "Unlike `run --model`, `import` grades that as wrong; to record a refusal, give its "
            "wording with --refusal REGEX"
        )
    file.ignored_columns = log.columns.ignored if log.columns else []
    return sorted(found, key=lambda run: run.epoch)


def _survey(log: Log) -> Iterator[Fields]:
    """Each row once, however many samples it holds."""
    fields = None
    for sample in log.samples(Problems("")):
        if sample.fields is not fields:
            fields = sample.fields
            yield fields


def _sorted_into_runs(file: ImportedFile, said: ImportOptions) -> list[ImportedRun]:
    label = file.problems.label
    runs: dict[tuple[str, str | None, int], ImportedRun] = {}
    models: dict[str, str] = {}  # each spelling that was met, to the one that stands
    first_spellings: dict[str, str] = {}
    for sample in file.log.samples(file.problems):
        if sample.composer not in models:
            composed = unicodedata.normalize("NFC", sample.composer)
            standing = first_spellings.setdefault(spelling_key(composed), composed)
            if standing in models.values():
                file.notes.append(f"{sample.composer!a} is taken for the model {standing!a}")
            models[sample.composer] = standing
        model = models[sample.composer]
        key = model, sample.version, sample.epoch
        if key not in runs and len(runs) == MAX_RUNS:
            raise InvalidInput(f"{label} has over {MAX_RUNS} models, versions and epochs")
        with file.problems.at(sample.place):
            if key not in runs:
                version = said.version or sample.version or DEFAULT_VERSION
                runs[key] = ImportedRun(said.composer or model, version, sample.epoch, file, said)
            runs[key].add(sample)
    if said.composer and len(first_spellings) > 1:
        names = ", ".join(first_spellings.values())
        raise InvalidInput(f"--composer gives one name, but {label} has {names}")
    return [run for run in runs.values() if len(run) or run.left_out]
