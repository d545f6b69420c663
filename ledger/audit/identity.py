"""What a figure is about, what its value is, and the names that prose has for it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ledger.audit.tokens import Kind, Token, scan
from ledger.audit.words import TOTALS
from ledger.domain.errors import InvalidInput
from ledger.domain.numbers import Number, parse_number
from ledger.domain.text import check_name

Aliases = Mapping[str, Sequence[str]]


@dataclass(frozen=True, slots=True)
class Key:
    """What a figure is about. `str(key)` reads like "tally accuracy on dev".

    Args:
        subject: Whose figure it is, such as a model or a composer.
        metric: What it measures.
        slice: The data that it was measured on, if the subject has several.

    Raises:
        InvalidInput: A name is empty, too long or not valid text.
    """

    subject: str
    metric: str
    slice: str | None = None

    def __post_init__(self) -> None:
        check_name("subject", self.subject)
        check_name("metric", self.metric)
        if self.slice is not None:
            check_name("slice", self.slice)

    def __str__(self) -> str:
        return f"{self.subject} {self.metric}" + (f" on {self.slice}" if self.slice else "")


class Bindings:
    """The true values, and the names that a text may use for them.

    Args:
        values: The value of each key. The attribute `values` holds them as fractions. A metric of
            whole numbers is a count, unless they are all like 0.0 and 1.0.
        subject_aliases: The other spellings of each subject. An alias in backticks matches only
            in code, in quotes or as a whole table cell.
        metric_aliases: The same for metrics.
        slice_aliases: The same for slices.
        groups: The subjects that a phrase such as "older models" stands for.
        explicit_slices: Slices that are never assumed where a text names no slice.

    Raises:
        InvalidInput: A value is not a finite number, an alias or a group is empty, or a group
            lists an unknown subject.
    """

    def __init__(
        self,
        values: Mapping[Key, Number],
        *,
        subject_aliases: Aliases | None = None,
        metric_aliases: Aliases | None = None,
        slice_aliases: Aliases | None = None,
        groups: Aliases | None = None,
        explicit_slices: Iterable[str] = (),
    ) -> None:
        aliases = (subject_aliases, metric_aliases, slice_aliases)
        self._lookup = Lookup(values, *aliases, groups, explicit_slices)
        self.values: Mapping[Key, Fraction] = self._lookup.values


class Lookup:
    """Bindings, indexed for the audit's own questions."""

    def __init__(
        self,
        values: Mapping[Key, Number],
        subject_aliases: Aliases | None,
        metric_aliases: Aliases | None,
        slice_aliases: Aliases | None,
        groups: Aliases | None,
        explicit_slices: Iterable[str],
    ) -> None:
        self.values: dict[Key, Fraction] = {}
        self._rates: set[str] = set()
        self._largest: dict[str, Fraction] = {}
        self._slices: dict[tuple[str, str], list[str | None]] = {}
        self._owners: dict[tuple[str, str | None], list[str]] = {}
        self._explicit = frozenset(explicit_slices)
        for key, given in values.items():
            self._bind(key, given)
        self._rates.update(
            key.metric
            for key, given in values.items()
            if "." in str(given) and self.is_share(key.metric)
        )
        self._bound_slices = {key.slice for key in values}
        self._sliced = {key.subject for key in values if key.slice}
        self._totals = [metric for metric in self._largest if self.is_total(metric)]

        self._phrases: dict[str, tuple[Kind, tuple[str, ...]]] = {}
        self._prefixes: set[str] = set()
        subjects = [key.subject for key in values]
        self._name_all(Kind.SUBJECT, subjects, subject_aliases)
        self._name_all(Kind.METRIC, self._largest, metric_aliases)
        self._name_all(Kind.SLICE, [key.slice for key in values if key.slice], slice_aliases)
        for phrase, meaning in list(self._phrases.items()):
            plural = phrase[:-1] + "ies" if phrase.endswith("y") else phrase + "s"
            if meaning[0] is Kind.METRIC and plural not in self._phrases:
                self._phrases[plural] = meaning
                self._prefixes.add(plural)
        for group, members in (groups or {}).items():
            if not _texts(f"group {group!r}", members):
                raise InvalidInput(f"group {group!r} has no members")
            if unknown := set(members) - {*subjects, *(subject_aliases or ())}:
                raise InvalidInput(f"group {group!r} lists {min(unknown)!r}, which is no subject")
            for alias in (group, *(subject_aliases or {}).get(group, ())):
                self._name(alias, Kind.GROUP, tuple(members))

    def _bind(self, key: Key, given: Number) -> None:
        try:
            value = self.values[key] = parse_number(given)
        except InvalidInput as error:
            raise InvalidInput(f"{key}: {error}") from None
        if value.denominator != 1:
            self._rates.add(key.metric)
        self._largest[key.metric] = max(abs(value), self._largest.get(key.metric, Fraction(0)))
        self._owners.setdefault((key.metric, key.slice), []).append(key.subject)
        if key.slice not in self._explicit:
            self._slices.setdefault((key.subject, key.metric), []).append(key.slice)

    def _name_all(self, kind: Kind, bound: Iterable[str], aliases: Aliases | None) -> None:
        for name in dict.fromkeys([*bound, *(aliases or ())]):
            for alias in (name, *_texts(f"the aliases of {name!r}", (aliases or {}).get(name, ()))):
                self._name(alias, kind, (name,))

    def _name(self, alias: str, kind: Kind, names: tuple[str, ...]) -> None:
        words = [token.word for token in scan(alias.strip("`"))]
        if not words:
            raise InvalidInput(f"{names[0]!r} has an empty alias")
        self._prefixes.update(" ".join(words[:end]) for end in range(1, len(words) + 1))
        phrase = "`" * alias.startswith("`") + " ".join(words)
        had_kind, had = self._phrases.get(phrase, (kind, ()))
        if kind is Kind.GROUP:
            self._phrases[phrase] = kind, names
        elif had_kind is kind:
            self._phrases[phrase] = kind, tuple(dict.fromkeys(had + names))

    def mentions(self, tokens: list[Token]) -> list[Token]:
        """The tokens, with each longest run that spells an alias joined into one."""
        joined, start = [], 0
        while start < len(tokens):
            token, phrase, end, stop = tokens[start], tokens[start].word, start + 1, start + 1
            while phrase in self._prefixes:
                found = self._phrases.get(phrase)
                if not found and tokens[start].literal:
                    found = self._phrases.get("`" + phrase)
                if found:
                    token, stop = Token(found[0], phrase, token.text, token.start), end
                    if found[0] is not Kind.SLICE or self._bound_slices.intersection(found[1]):
                        token.names = found[1]
                if end == len(tokens):
                    break
                phrase, end = f"{phrase} {tokens[end].word}", end + 1
            joined.append(token)
            start = stop
        return joined

    def is_count(self, metric: str) -> bool:
        return metric in self._largest and metric not in self._rates

    def is_share(self, metric: str) -> bool:
        """Whether every value lies between -1 and 1."""
        return metric in self._largest and self._largest[metric] <= 1

    def is_total(self, metric: str) -> bool:
        """Whether this is the 50 of "41 of 50"."""
        return self.is_count(metric) and metric.lower().replace("_", " ").split(" ")[-1] in TOTALS

    def counts(self) -> list[str]:
        return [metric for metric in self._largest if self.is_count(metric)]

    def totals(self) -> tuple[str, ...]:
        return tuple(self._totals[:1])

    def slices(self, subject: str, metric: str) -> list[str | None]:
        """The slices that a sentence naming none could mean."""
        found = self._slices.get((subject, metric), [])
        return [None] if None in found else found

    def has_slices(self, subject: str) -> bool:
        return subject in self._sliced

    def metrics_on(self, slices: tuple[str, ...]) -> list[str]:
        return [m for m in self._largest if any((m, name) in self._owners for name in slices)]

    def owners(self, metric: str, slice: str) -> list[str]:
        return self._owners.get((metric, slice), [])

    def is_explicit(self, slice: str) -> bool:
        return slice in self._explicit


def _texts(what: str, given: Sequence[str]) -> Sequence[str]:
    if isinstance(given, str) or not all(isinstance(item, str) for item in given):
        raise InvalidInput(f"{what} must be a list of names")
    return given
