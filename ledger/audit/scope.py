"""Which figures are no claim about a current value, and why."""

from itertools import takewhile

from ledger.audit import words as w
from ledger.audit.sentences import IN_CODE
from ledger.audit.tokens import OWNERS, Kind, Sentence, Token

INTERVAL = "part of an interval or a range"
DIFFERENCE = "a difference"
BOUND = "a floor, a threshold or a target"
EARLIER = "an earlier value"
SHARE = "a share of a whole, such as a mix of data"
_DASHES = ("-", "–", "—", "to", "…")
_BREAKS = w.CONTRASTS | {",", ":", "(", ")", "—", "and"}
_PRESENT = frozenset(["now", "today", "currently"])
_CHARGING = ("cost", "costs", "gains", "buys", "saves")  # "tuning costs LoRA 0.1"
_MOVING = frozenset(
    ["went", "goes", "gone", "moved", "back", "crept", "edged", "climbed", "jumped"]
)
_DEMANDS = ("requir", "hop", "expect", "suppos", "demand", "assum", "true", "claim")
_PLUS_MINUS = ("±", "+/-", "+-")
_BEFORE_A_YEAR = ("in", "since", "of", "from", "the", "until", "(", ",", "q1", "q2", "q3", "q4")
_ON = frozenset(["on", "in", "for"])
_INTERVALS = frozenset(["ci", "interval", "iqr", "range"])
_OPENS_INTERVAL = _INTERVALS | {"[", "(", *_PLUS_MINUS}


def narrow(tokens: list[Token], *, narrative: bool) -> Sentence:
    """Excuses figures. Returns the sentence without its intervals, which only get in the way."""
    sentence = Sentence(tokens)
    for token in sentence.of(Kind.FIGURE):
        if token.excuse == IN_CODE and not narrative:
            token.excuse = ""
        token.excuse = token.excuse or _label(sentence, token)
    if not narrative:
        return sentence
    sentence = Sentence(_without_intervals(sentence))
    for token in sentence.of(Kind.FIGURE):
        for rule in (_range, _difference, _bound, _earlier, _supposed, _share, _other_measure):
            token.excuse = token.excuse or rule(sentence, token.index)
    return sentence


def _label(s: Sentence, token: Token) -> str:
    before, after = s[token.index - 1], s[token.index + 1]
    if before.word in w.LABELS and not before.names and after.word not in w.TOTALS:
        return "a version" if before.word in ("version", "ver", "release") else "a label"
    if before.is_name and not before.literal and token.text.isdigit():
        return "part of a name"  # "Claude 2"
    if len(token.text) == 4 and token.text.isdigit() and token.text[:2] in ("19", "20"):
        counts = after.kind is Kind.METRIC or after.word in w.ITEMS
        if not counts and before.word in _BEFORE_A_YEAR:
            return "a year"
    if before.word == "(" and after.word == ")" and token.index == 1:
        return "a label"
    return ""


def _without_intervals(s: Sentence) -> list[Token]:
    kept, index = [], 0
    while index < len(s.tokens):
        stop = _interval_end(s, index) if s[index].word in _OPENS_INTERVAL else index
        if stop == index:
            kept.append(s[index])
        for token in s.tokens[index:stop]:
            if token.kind is Kind.FIGURE:
                token.excuse = token.excuse or INTERVAL
        index = max(stop, index + 1)
    return kept


def _interval_end(s: Sentence, start: int) -> int:
    """Where the interval that starts here ends; `start` if none does."""
    if s[start].word in _PLUS_MINUS and s[start + 1].kind is Kind.FIGURE:
        return start + 2
    if s[start].word in ("[", "("):
        for end in range(start + 1, start + 14):
            if s[end].word in ("]", ")"):
                inside = s.tokens[start + 1 : end]
                return end + 1 if _is_interval(inside, s[start].word == "[") else start
    if s[start].word in _INTERVALS:
        first = s.after(start, w.LINKS | {"from", "runs", "spans"})
        if first.figure and s[first.index + 2].figure:
            return first.index + 3
    return start


def _is_interval(inside: list[Token], square: bool) -> bool:
    if any(token.names for token in inside):
        return False
    figures = sum(token.kind is Kind.FIGURE for token in inside)
    others = {token.word for token in inside if token.kind is not Kind.FIGURE}
    if others & {"ci", "interval", "sd", "se", "std"} or (inside and inside[0].word in _PLUS_MINUS):
        return True
    return figures >= (1 if square else 2) and others <= {",", ";", *_DASHES}


def _range(s: Sentence, i: int) -> str:
    for first in (i, i - 2):
        if s[first].figure and s[first + 2].figure:
            link, lead = s[first + 1].word, s.words(first - 3, first)
            if link in ("-", "–") or (link == "and" and lead[-1:] == ["between"]):
                return INTERVAL
            if link == "to" and any(word.startswith(("rang", "var", "span")) for word in lead):
                return INTERVAL
            if link == "to" and s[first].excuse == INTERVAL:
                return INTERVAL
    return INTERVAL if _governed(s, i, _INTERVALS) and not _has_own_subject(s, i) else ""


def _next_word(s: Sentence, i: int) -> Token:
    return s[i + 2] if s[i + 1].kind is Kind.METRIC else s[i + 1]


def _has_own_subject(s: Sentence, i: int) -> bool:
    """As in "from 0.6 for a up to 0.7 for b", but not "at least 0.9 for a"."""
    link = _next_word(s, i)
    named = link.word in ("for", "of", "(", "with") and s.name_after(link).kind in OWNERS
    ends_a_span = s[i - 1].word in ("to", "and") and {"from", "between"} & set(s.words(0, i))
    return named and bool(ends_a_span or s[i - 1].word in ("the", "than", "from", "between"))


def _governed(s: Sentence, i: int, nouns: frozenset[str]) -> bool:
    """Whether the figure is the value of one of these nouns: "a 0.1 gap", "the gap in X is 0.1"."""
    if nouns.isdisjoint(s.vocabulary):
        return False
    after = _next_word(s, i)
    if after.kind is Kind.WORD and after.word in nouns:
        return True
    link = s.before(i, w.FILLERS)
    if link.word == "of" and s[i - 2].word in nouns and s.after(i, _ON).kind is Kind.METRIC:
        return True  # "a floor of 0.9 on recall", even where "floor" is a metric too
    if link.kind is Kind.WORD and link.word in nouns:
        return True
    noun = s.before(i, w.FILLERS | w.LINKS | {"set", "level", "to", "value"})
    if noun.kind is Kind.WORD and noun.word in nouns:
        # "below chance at 0.38" and "in the lead at 0.51" give the subject's own value
        aside = link.word in ("at", "(", ":", "—") and noun.word in ("chance", "lead", "bar")
        return not (aside and s.before(noun.index, w.ARTICLES).kind is Kind.WORD)
    is_set = link.word == "at" and "set" in s.words(0, i)
    if link.word not in w.COPULAS | {"of", "to", ":", "="} and not is_set:
        return False
    if sum(token.kind is Kind.METRIC for token in _phrase(s, i)) > 1 and noun.kind is Kind.METRIC:
        return False  # "after a drop in recall its AUROC is 0.6"
    for token in reversed(s.tokens[max(i - 16, 0) : link.index]):
        if token.kind is Kind.FIGURE or token.word in (_BREAKS - {"and"}) | w.COPULAS:
            break
        if token.kind is Kind.WORD and token.word in nouns:
            joined = s[token.index + 1]
            if link.word == "of":
                return joined.index == link.index - 1 or joined.word == "in"
            return joined.word in w.PREPOSITIONS or joined.kind is Kind.METRIC
    return False


def _difference(s: Sentence, i: int) -> str:
    before, after = s.before(i, w.ADVERBS | {"a", "an"}), s.after(i, w.ITEMS - {"times"})
    if after.kind is Kind.METRIC:
        after = s.after(after.index, w.ITEMS)
    previous = [token.excuse for token in s.tokens[:i] if token.figure][-1:]
    if previous == [DIFFERENCE] and before.word == "and" and s[i + 1].word in ("on", "in"):
        return DIFFERENCE  # "by 5 on dev and 3 on test"
    inside_list = s[i - 2].figure and s[i + 2].figure and s[i - 1].word == ","
    if previous == [DIFFERENCE] and inside_list:
        return DIFFERENCE  # "gains of 5, 3 and 2"
    if s[i - 1].word == "(" and s[i + 1].word == ")" and _is_about_a_difference(s, i):
        return DIFFERENCE
    if s[i].text[0] == "+" or (before.kind is Kind.WORD and before.word in w.CHANGING):
        return DIFFERENCE
    if before.kind in OWNERS and s.before(before.index, w.ARTICLES).word in _CHARGING:
        return DIFFERENCE
    if s.words(i - 2, i) == ["all", "but"] or (after.word == "new" and s[i + 2].word in w.ITEMS):
        return DIFFERENCE
    if after.word in w.MORE_OR_LESS or (after.word == "times" and s[i + 2].word in ("as", "the")):
        return DIFFERENCE
    return DIFFERENCE if _governed(s, i, w.DIFFERENCES) else ""


def _is_about_a_difference(s: Sentence, i: int) -> bool:
    """As in "the gap is widest on MATH (15.1)"."""
    return s[i - 2].kind not in OWNERS and any(
        token.word in w.DIFFERENCES and s[token.index + 1].word in w.COPULAS
        for token in s.tokens[max(i - 16, 0) : i]
    )


def _bound(s: Sentence, i: int) -> str:
    before = s.before(i, w.FILLERS)
    pair = " ".join(s.words(before.index - 1, before.index + 1))
    ceiling = pair == "up to" and s[before.index - 2].word not in w.COPULAS | _MOVING
    bounded = before.word in w.BOUNDING or ceiling or pair in ("short of", "close to")
    spans = before.word == "over" and s[i + 1].word in w.TOTALS and s[i - 2].kind is not Kind.METRIC
    if bounded and not spans and not _has_own_subject(s, i):
        return BOUND
    after = _next_word(s, i)
    if after.word == "+" or (after.word == "or" and s[after.index + 1].word in w.MORE_OR_LESS):
        return BOUND
    if after.word in w.COPULAS | {"for"} and s.after(after.index, w.FILLERS).word in w.BOUNDS:
        return BOUND
    return BOUND if _governed(s, i, w.BOUNDS) else ""


def _phrase(s: Sentence, i: int) -> list[Token]:
    """The tokens before the figure, back to a break or to another figure."""
    start = i
    while start and s[start - 1].word not in _BREAKS and s[start - 1].kind is not Kind.FIGURE:
        start -= 1
    return s.tokens[start:i]


def _earlier(s: Sentence, i: int) -> str:
    before = s.before(i, w.FILLERS)
    if s[i + 1].word in w.ARROWS or (before.word == "from" and not _has_own_subject(s, i)):
        return EARLIER
    phrase = [token.word for token in _phrase(s, i) if token.kind is Kind.WORD]
    if "now" in phrase:
        return ""
    if w.PAST.intersection(phrase) - {"former"} or "used to" in " ".join(phrase):
        return EARLIER
    if _is_replaced(s, i) or (before.word == "was" and s[before.index - 1].word == "("):
        return EARLIER
    for token in s.tokens[i + 1 : i + 7]:
        if token.word in w.PAST - {"former"} or token.word == "before":
            return "" if s[token.index + 1].word.endswith("ing") else EARLIER
        if token.word in _BREAKS or token.word in w.COMPARING or token.kind is Kind.FIGURE:
            break
    return ""


def _is_replaced(s: Sentence, i: int) -> bool:
    """As in "it was 0.7 but is now 0.8" and "In the previous release, it was 0.7"."""
    earlier = s.words(0, i)
    if _PRESENT.intersection(earlier) or w.CONTRASTS.intersection(earlier):
        return False
    opening = list(takewhile(lambda t: t.word != ",", s.tokens[:i]))
    if len(opening) < i and s[0].word in ("in", "before", "previously", "originally", "on", "at"):
        dated = any(t.kind is Kind.WORD and t.word in w.PAST for t in opening[:3])
        if dated or (s[0].word == "before" and s[1].word in w.ARTICLES):
            return True
    later = list(takewhile(lambda t: t.kind not in OWNERS, s.tokens[i + 1 :]))
    return (
        any(t.word in _PRESENT for t in later)
        and any(t.figure for t in later)
        and bool({"was", "had", "were"}.intersection(earlier))
    )


def names_a_whole(s: Sentence, token: Token) -> bool:
    """True of "mix" and "share", but not of the "mixture" of a mixture of experts."""
    is_word = token.kind is Kind.WORD and token.word in w.SHARES
    return is_word and s[token.index + 2].word != "experts"


def _share(s: Sentence, i: int) -> str:
    """As in "the mix is 70% web and 20% code" and "2T tokens, of which 8% is math"."""
    if not s[i].text.endswith("%"):
        return ""
    names_a_topic = any(token.text in w.TOPICS for token in s.tokens[max(i - 4, 0) : i + 3])
    is_result = s.vocabulary & (w.REPORTING | w.MEASURES | {"on"})
    if names_a_topic and s.vocabulary & w.TRAINING and not is_result:
        return SHARE
    for token in reversed(s.tokens[max(i - 24, 0) : i]):
        if names_a_whole(s, token) or s.words(token.index, token.index + 2) == ["of", "which"]:
            return SHARE
        opens_clause = token.kind in OWNERS and s[token.index - 1].word != "of"
        if opens_clause or token.word in w.REPORTING | w.CONTRASTS or token.word == "its":
            break
    return ""


def _other_measure(s: Sentence, i: int) -> str:
    """As in "the error rate on MATH is 41%", where only MATH has a binding."""
    link = s.before(i, w.ADVERBS)
    if link.word not in w.COPULAS or w.NOT_SCORES.isdisjoint(s.vocabulary):
        return ""
    for token in reversed(s.tokens[max(i - 16, 0) : link.index]):
        if token.figure or token.word in w.VERBS | _BREAKS - {"and"}:
            break
        is_about = s.after(token.index, frozenset(["rate"])).word in _ON | {"of", "between"}
        if token.word in w.NOT_SCORES and not token.names and is_about:
            return f"the value of {token.text}, which has no binding"
    return ""


def _supposed(s: Sentence, i: int) -> str:
    phrase = [token.word for token in _phrase(s, i) if token.kind is Kind.WORD]
    after = _next_word(s, i)
    if s[i - 1].word == "'s" or _has_own_subject(s, i):
        return ""  # "will not reach LoRA's 0.38" still says what LoRA has
    aims = bool(w.BOUNDS.intersection(phrase)) and "is to" in " ".join(phrase)
    for at, word in reversed(list(enumerate(phrase))):
        if (word == "its" and phrase[at - 1] in ("given", "with", "despite")) or (
            word == "that" and not phrase[at - 1].startswith(_DEMANDS)
        ):
            phrase = phrase[at:]  # "you should know that ..." reports a fact
            break
    aims = aims or ("once" in phrase and "again" not in phrase)
    if aims or w.WISHES.intersection(phrase) or after.word in ("would", "means"):
        return "a requirement or a supposition"
    reach = takewhile(lambda word: word not in ("with", "at", "only", "despite"), reversed(phrase))
    if w.NEGATIONS.intersection(reach) or phrase[-2:] in (["instead", "of"], ["rather", "than"]):
        return "a value that the sentence denies"
    return ""
