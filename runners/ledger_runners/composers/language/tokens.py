"""Text to sentences of tokens, with numbers read and names marked."""

import re
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from ledger.domain.errors import InvalidInput
from ledger.domain.numbers import parse_number
from ledger_runners.composers.arithmetic.terms import Value, exact
from ledger_runners.composers.language import lexicon
from ledger_runners.composers.language.lexicon import DENOMINATORS, NUMBERS, SCALES, WORDS
from ledger_runners.composers.language.tidying import tidied
from ledger_runners.composers.refusal import Refusal

_DIGITS = r"[0-9]+ [0-9]+/[0-9]+|[0-9]+/[0-9]+|[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?|\.[0-9]+"
_LETTERS = r"[^\W\d_]"
_TOKEN = re.compile(
    rf"[0-9]+(?:st|nd|rd|th)\b|(?:\$ ?)?(?:{_DIGITS})|{_LETTERS}+(?:-{_LETTERS}+|[0-9]+)*|'s\b|\S"
)
_YEAR = re.compile("(?:19|20)[0-9][0-9]")
_CLOSED = frozenset(lexicon.MARKS).union(
    *(WORDS[kind] for kind in ("determiner", "possessive", "pronoun", "preposition", "auxiliary")),
    *(WORDS[kind] for kind in ("be", "joiner", "relative", "vague", "time", "unread")),
    ("how", "what", "each", "every", "all", "both"),
    NUMBERS,
)
_CLOSED_OR_STOP = _CLOSED | {".", ",", "?"}
_LONGEST_REWRITES = {old[:2]: len(old) for old in sorted(lexicon.REWRITES, key=len)}
_NUMERIC = frozenset(["percent", "oclock"]).union(
    NUMBERS, SCALES, lexicon.MULTIPLES, DENOMINATORS, (f"{word}s" for word in DENOMINATORS)
)
_LABELLED = WORDS["labelled"] | WORDS["position"]
_UNREAD = WORDS["unread"] | WORDS["unread after the setting"]
_SUSPECT = _UNREAD | {"as"}
_NOISY_LENGTH = 15


@dataclass(slots=True, eq=False)
class Token:
    """`kind` is word, name, number, fraction (a part of something) or multiple ("twice")."""

    text: str
    kind: str = "word"
    value: Value = 0
    is_capital: bool = False


def sentences_of(text: str) -> list[list[Token]]:
    tokens = _read_numbers(_rewrite(_scan(tidied(text))))
    _mark_names(tokens)
    sentences: list[list[Token]] = [[]]
    for token in tokens:
        if token.text in ".?":
            sentences.append([])
        else:
            sentences[-1].append(token)
    sentences = [sentence for sentence in sentences if sentence]
    if not _SUSPECT.isdisjoint([token.text for token in tokens]):
        _check_unread(sentences)
    return sentences


def _check_unread(sentences: list[list[Token]]) -> None:
    unread = WORDS["unread"]
    for sentence in sentences:
        unread = unread if is_setting(sentence) else _UNREAD
        for before, token, after in zip(
            [Token(""), *sentence], sentence, [*sentence[1:], Token("")], strict=False
        ):
            if token.text in unread and token.kind == "word":
                raise Refusal(f"no construction reads '{token.text}'")
            is_multiple = before.kind not in ("word", "name") or before.text == "times"
            if token.text == "as" and after.text in ("many", "much") and not is_multiple:
                raise Refusal(f"no construction reads a bare 'as {after.text}'")


def is_setting(sentence: list[Token]) -> bool:
    """Whether it has neither a number nor a question."""
    return all(token.kind in ("word", "name") and token.text != "how" for token in sentence)


def _scan(text: str) -> list[Token]:
    tokens: list[Token] = []
    for raw in _TOKEN.findall(text):
        if raw.isalpha() and raw.islower():
            tokens.append(Token(raw))
            continue
        word = "maytime" if raw == "May" else raw.lower()
        if raw[0].isalpha():
            if "-" in word and word.partition("-")[0] in NUMBERS:
                first, _, others = word.partition("-")
                last = others.partition("-")[0].removesuffix("s")
                joint = [] if last in NUMBERS or last in DENOMINATORS else ["~"]
                tokens += map(Token, [first, *joint, *others.split("-")])
            elif raw in ("A", "B", "C", "D") and tokens and tokens[-1].text in WORDS["labelled"]:
                tokens[-1] = Token(f"{tokens[-1].text}-{word}", is_capital=True)  # "Team A"
            else:
                tokens.append(Token(word, "word", 0, raw[0].isupper()))
        elif raw[-1].isdigit():
            digits = raw.lstrip("$ ")
            kind = "fraction" if "/" in raw and " " not in digits else "number"
            tokens.append(Token(digits, kind, _value(digits)))
            if raw[0] == "$":
                tokens.append(Token("dollars"))
        elif raw in ".?,~" or len(raw) > 1:
            tokens.append(Token(word))
        elif raw == ":":
            if tokens and tokens[-1].kind == "number":
                raise Refusal("no construction reads a ratio or a time of day")
            tokens.append(Token(":"))
        elif raw != "'":
            raise Refusal(f"no construction reads the sign {raw!a}")
    return tokens


def _value(digits: str) -> Value:
    if len(digits) < _NOISY_LENGTH and digits.isascii() and digits.isdigit():
        return int(digits)
    try:
        value = parse_number(digits)
    except InvalidInput as error:
        raise Refusal(str(error)) from None
    if "." in digits and len(digits) > _NOISY_LENGTH:  # a fraction that was printed as a float
        simple = value.limit_denominator(1000)
        value = simple if abs(simple - value) < 1e-12 * value else value
    return exact(value)


def _rewrite(tokens: list[Token]) -> list[Token]:
    words = [token.text for token in tokens]
    out: list[Token] = []
    done = 0
    for at, pair in enumerate(pairwise([*words, ""])):
        longest = _LONGEST_REWRITES.get(pair) or _LONGEST_REWRITES.get(pair[:1])
        if not longest or at < done:
            continue
        for length in range(min(longest, len(words) - at), 0, -1):
            new = lexicon.REWRITES.get(tuple(words[at : at + length]))
            if new is not None:
                out += (*tokens[done:at], *map(Token, new))
                done = at + length
                break
    return out + tokens[done:]


def _read_numbers(tokens: list[Token]) -> list[Token]:
    """Join number words, scales and fractions: "two hundred five", "3 dozen", "two thirds"."""
    out: list[Token] = []
    words = [token.text for token in tokens] + ["", ""]
    for at, token in enumerate(tokens):
        if token.kind == "word" and token.text not in _NUMERIC:
            out.append(token)
            continue
        word, last = token.text, out[-1] if out else Token("")
        after_number = last.kind == "number"
        if word in NUMBERS:
            if last.text == "and" and len(out) > 1 and out[-2].text.endswith(("hundred", "sand")):
                out.pop()
                last = out[-1]
            room = 10 if last.text.endswith("ty") else 100 if last.text.endswith("red") else 1000
            joins = last.kind == "number" and last.text.endswith(("ty", "hundred", "thousand"))
            if joins and NUMBERS[word] < room:
                out[-1] = Token(f"{last.text} {word}", "number", last.value + NUMBERS[word])
            else:
                out.append(Token(word, "number", NUMBERS[word]))
        elif (
            last.text in ("in", "of") and words[at + 1] in _CLOSED_OR_STOP and _YEAR.fullmatch(word)
        ):
            out += (Token(word), Token("year"))
        elif word == "oclock" and after_number:
            out[-1:] = Token(last.text), token
        elif token.kind == "number" and _is_label(words[max(at - 2, 0) : at], words[at + 1]):
            if last.text in WORDS["position"]:
                raise Refusal(f"no construction reads '{last.text} {word}'")
            out[-1] = Token(f"{last.text}-{word}", is_capital=last.is_capital)
        elif word in SCALES and after_number:
            whole = last.value // 1000 * 1000 if word == "hundred" else 0
            value = exact(whole + (last.value - whole) * SCALES[word])
            out[-1] = Token(f"{last.text} {word}", "number", value)
        elif word in SCALES and last.text in ("a", "half"):
            value = SCALES[word] if last.text == "a" else SCALES[word] // 2
            if len(out) > 1 and out[-2].text == "half":
                del out[-1]
                value //= 2
            out[-1] = Token(f"{last.text} {word}", "number", value)
        elif word == "percent" and after_number:
            out[-1] = Token(f"{last.text}%", "fraction", Fraction(last.value, 100))
        elif word in SCALES or word == "percent":
            raise Refusal(f"no construction reads a bare '{word}'")
        elif word in lexicon.MULTIPLES:
            out.append(Token(word, "multiple", lexicon.MULTIPLES[word]))
        elif word.removesuffix("s") in DENOMINATORS and _is_part(
            word, last, words[at + 1 : at + 3]
        ):
            top = out.pop().value if after_number else 1
            if last.text == "a":
                out.pop()
            part = Fraction(top, DENOMINATORS[word.removesuffix("s")])
            text = f"{last.text} {word}" if after_number or last.text == "a" else word
            if len(out) > 1 and out[-1].text == "and" and out[-2].kind == "number":
                out[-2:] = [Token(f"{out[-2].text} and {text}", "number", out[-2].value + part)]
            else:
                out.append(Token(text, "fraction", part))
        else:
            out.append(token)
    return out


def _is_label(before: list[str], following: str) -> bool:
    """The 12 of "room 12" or "on page 12", which counts nothing."""
    is_named = bool(before) and before[-1] in _LABELLED
    is_bare = len(before) < 2 or before[0] in WORDS["preposition"] or before[0] in (".", ",", "and")
    return (
        is_named and is_bare and (following in _CLOSED_OR_STOP or following in lexicon.VERB_FORMS)
    )


def _is_part(word: str, last: Token, following: list[str]) -> bool:
    """A half or a third of something, as against the second half, a third box or 3 quarters."""
    if word == "half":
        return last.text not in WORDS["ordinal"]
    if word.startswith("quarter") and following[0] not in ("of", "as"):
        return False
    return (last.kind == "number" or last.text == "a") and (
        following[0] in ("of", "as", "the", "more", "less", "fewer", "that")
    )


def _mark_names(tokens: list[Token]) -> None:
    """A capital makes a name, except that a sentence's first word needs more evidence."""
    names = set()
    before = "."
    for at, token in enumerate(tokens):
        word = token.text
        if token.is_capital:
            following = tokens[at + 1].text if at + 1 < len(tokens) else ""
            if word in lexicon.FIRST_NAMES:
                is_name = word not in _CLOSED or before not in WORDS["preposition"]
            elif word in _CLOSED or lexicon.noun_key(word) in WORDS["time"]:
                is_name = False
            else:
                is_name = before not in ".?" or _opens_as_name(word, following)
                is_name |= _opens_long_name(word, tokens[at + 1 : at + 2])
            if is_name:
                token.kind = "name"
                names.add(word)
        before = word
    for at, token in enumerate(tokens):
        if token.text in names and token.kind == "word" and token.text not in _CLOSED:
            counted = at > 0 and tokens[at - 1].kind == "number"
            if token.is_capital or (token.text in lexicon.FIRST_NAMES and not counted):
                token.kind = "name"


def _opens_as_name(word: str, following: str) -> bool:
    if word in WORDS["title"]:
        return True
    if word in lexicon.VERB_FORMS or word in WORDS["adjective"]:
        return False
    verb = lexicon.VERB_FORMS.get(following)
    if lexicon.is_plural(word):
        return following in ("'s", "is", "was") or (verb is not None and verb.form == "s")
    return verb is not None or following in _CLOSED or following[-1:] in ("s", ",", "d")


def _opens_long_name(word: str, following: list[Token]) -> bool:
    """ "Maple School", as against "Ask Mia"."""
    is_next = any(t.is_capital and t.text not in lexicon.FIRST_NAMES for t in following)
    is_next &= not any(t.text in _CLOSED or t.text in WORDS["title"] for t in following)
    return is_next and word not in lexicon.VERB_FORMS and word not in WORDS["ordinal"]
