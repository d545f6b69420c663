"""Lines up a list of figures with a list of subjects, metrics or slices."""

from collections.abc import Iterator
from dataclasses import dataclass

from ledger.audit import words as w
from ledger.audit.tokens import OWNERS, Kind, Sentence, Token

_JOINERS = frozenset(["and", "vs", "versus", "against", "/", "&", "or", "to"])
_PADDING = w.FILLERS | w.SYSTEMS | {"'s", "on", "for"}


@dataclass(frozen=True, slots=True)
class Alignment:
    partner: Token
    run: list[Token]
    sure: bool


def runs(s: Sentence, items: list[Token]) -> Iterator[list[Token]]:
    """Each stretch of the items that is written as a list: "a, b and c", "a vs b"."""
    run: list[Token] = []
    links: list[list[str]] = []
    for item in items:
        link = _link(s, run[-1], item) if run else None
        closed = bool(links) and "and" in links[-1] and link is not None and "and" not in link
        if link is None or closed:
            yield from _listed(run, links)
            run, links = [item], []
        else:
            run.append(item)
            links.append(link)
    yield from _listed(run, links)


def _link(s: Sentence, left: Token, right: Token) -> list[str] | None:
    if right.index - left.index > 6:
        return None
    between = s.tokens[left.index + 1 : right.index]
    if (
        left.figure
        and between
        and between[0].names
        and between[0].names == s[right.index + 1].names
    ):
        between = between[1:]  # "0.6 AUROC and 0.5 AUROC"
    if left.figure and len(between) > 2 and between[0].word == "of" and between[1].figure:
        between = between[2:]  # "41 of 50 and 33 of 50"
    link = [token.word for token in between if token.word not in _PADDING]
    if link == [","] or (link and link[-1] in _JOINERS and link[:-1] in ([], [","])):
        return link
    return None


def _listed(run: list[Token], links: list[list[str]]) -> Iterator[list[Token]]:
    if len(run) == 2 and links[0][0] == "," and not run[0].figure:
        return  # two clauses meet: "unlike a, b scores", "c beats a, and b scores"
    if len(run) > 1:
        yield run


def align(s: Sentence) -> dict[Token, Alignment]:
    """The partner of each listed figure. Excuses a "respectively" list that does not line up."""
    aligned: dict[Token, Alignment] = {}
    figures = [
        token
        for token in s.of(Kind.FIGURE)
        if not token.excuse and not (s[token.index - 1].word == "of" and s[token.index - 2].figure)
    ]
    if len(figures) < 2:
        return aligned
    axes = (s.of(*OWNERS), s.of(Kind.METRIC), s.of(Kind.SLICE))
    lists = [run for axis in axes for run in runs(s, axis)]
    for run in runs(s, figures):
        said = any(token.word in ("respectively", "resp") for token in s.tokens)
        if not said and _has_its_own_metric(s, run):
            continue
        matches = [found for found in lists if len(found) == len(run)] or [
            found[1:] for found in lists if len(found) == len(run) + 1 and is_compared(s, found[0])
        ]
        if matches:
            partners = min(matches, key=lambda found: _distance(s, found, run))
            sure = len({found[0].kind is Kind.METRIC for found in matches}) == 1
        else:
            partners, sure = s.preceding(run[0], axes[0]), False
        if len(partners) == len(run) and (matches or figures[0] is run[0]):
            aligned |= {f: Alignment(p, run, sure) for f, p in zip(run, partners, strict=True)}
        elif said or any(found[-1].index < run[0].index for found in lists if found[0] in axes[0]):
            for figure in run:
                figure.excuse = "its list does not line up with a list of names"
    return aligned


def _has_its_own_metric(s: Sentence, run: list[Token]) -> bool:
    """As in "solved 41 and 2 were wrong"."""
    following = s.after(run[-1].index, w.COPULAS | w.ITEMS)
    return following.kind is Kind.METRIC and s[run[0].index - 1].kind is Kind.METRIC


def _distance(s: Sentence, names: list[Token], figures: list[Token]) -> int:
    if names[0].index < figures[0].index:
        return figures[0].index - names[-1].index
    return 0 if s[figures[-1].index + 1].word == "for" else names[0].index - figures[-1].index


def is_compared(s: Sentence, name: Token) -> bool:
    """Whether this is the b of "a beats b" or of "unlike b, a"."""
    start = name.index
    while name.kind is Kind.STRANGER and start > name.index - 2 and s[start - 1].kind is Kind.WORD:
        if s[start - 1].word in w.FUNCTION_WORDS | w.COMPARING:
            break
        start -= 1  # "the keyword baseline"
    before = s.before(start, w.ARTICLES | {"both"})
    pair = f"{s[before.index - 1].word} {before.word}"
    is_start = (before.word, s[name.index + 1].word) == ("from", "to")
    is_exception = before.word == "but" and {"all", "every"} & {*s.words(start - 5, start)}
    if is_start or is_exception or s[name.index + 1].word == "aside":
        return True
    return before.word in w.COMPARING or pair in w.COMPARING_PAIRS
