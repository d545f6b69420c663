"""Text to sentences of tokens, with numbers read, idioms made plain and names marked."""

import re

from ledger_runners.composers.language import idioms, numbers
from ledger_runners.composers.language.lexicon import FIRST_NAMES, WORDS, Inflection, entry
from ledger_runners.composers.language.tagging import CLOSED
from ledger_runners.composers.language.tokens import END, Pos, Token, is_setting
from ledger_runners.composers.refusal import Refusal

_SIGNS = {"’": "'", "‘": "'", "“": "", "”": "", '"': "", "%": " percent", "¢": " cents"}
_SIGNS |= {";": ",", "!": ".", "½": " 1/2", "¼": " 1/4", "¾": " 3/4"}
_PLAIN_SIGNS = str.maketrans(_SIGNS)
_SPELLINGS = [
    (re.compile(pattern), spelling)
    for pattern, spelling in (
        (r" ?' s\b|(?<=s)'(?= )", "'s"),
        (r"\bo ?' ?clock\b", "oclock"),
        (r"(?<=[a-z]) - (?=[a-z])|(?<=\b[A-Z]) - (?=[a-z])", "-"),
        (r"(?<=[0-9]) ?- ?(?=[a-z])", " ~ "),
        (r"\b(Mrs?|Ms|Dr|lbs?|oz|ft)\.(?= )", r"\1"),
        (r"\b[Cc]an't", "can not"),
        (r"\b[Ww]on't", "will not"),
        (r"n't\b", " not"),
        (r"\b([WwTt]hat|[Tt]here|[Ii]t)'s", r"\1 is"),
    )
]
_NEEDS_SPELLING = re.compile(r"['-]|\b(?:Mrs?|Ms|Dr|lbs?|oz|ft)\.")
_INCH_MARK = re.compile(r"""[0-9]['"’”]|/[0-9]+[a-z]|[0-9] ?:""")
_DIGITS = r"[0-9]+ [0-9]+/[0-9]+|[0-9]+/[0-9]+|[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?|\.[0-9]+"
_WORD = r"[^\W\d_]+(?:-[^\W\d_]+|[0-9]+)*"
_TOKEN = re.compile(
    rf"({_WORD}|[0-9]+(?:st|nd|rd|th)\b|'s\b|[,:~?]|\.(?![0-9]))|(\$ ?)?({_DIGITS})|([^\s'])"
)
_UNREAD_LATER = WORDS["unread"] | WORDS["unread after the setting"]


def scan(text: str) -> list[list[Token]]:
    """Cut a text into sentences. Raises `Refusal` at a word or sign that nothing reads."""
    tokens = numbers.join_numbers(idioms.make_plain(_tokens(_respelled(text))))
    _mark_names(tokens)
    sentences: list[list[Token]] = [[]]
    for token in tokens:
        if token.text in (".", "?"):
            sentences.append([])
        else:
            sentences[-1].append(token)
    sentences = [idioms.as_how_question(sentence) for sentence in sentences if sentence]
    _refuse_unread_words(sentences)
    return sentences


def _respelled(text: str) -> str:
    if _INCH_MARK.search(text):
        raise Refusal("no construction reads a ratio, a time of day, or a mark of feet or inches")
    text = " ".join(text.translate(_PLAIN_SIGNS).split())
    if _NEEDS_SPELLING.search(text):
        for pattern, spelling in _SPELLINGS:
            text = pattern.sub(spelling, text)
    return text


def _tokens(text: str) -> list[Token]:
    tokens: list[Token] = []
    for word, dollar, digits, sign in _TOKEN.findall(text):
        if sign:
            raise Refusal(f"no construction reads the sign {sign!a}")
        if digits:
            tokens += [numbers.from_digits(digits), *([Token("dollars")] if dollar else [])]
        elif "-" in word:
            tokens += numbers.split_hyphenated(word)
        elif _is_letter_label(word, tokens):
            tokens[-1] = Token(f"{tokens[-1].text}-{word.lower()}", is_capital=True)
        else:
            text = "maytime" if word == "May" else word.lower()
            tokens.append(Token(text, Pos.WORD, 0, word[0].isupper()))
    return tokens


def _is_letter_label(word: str, before: list[Token]) -> bool:
    """The B of "Team B"."""
    return word in ("A", "B", "C", "D") and bool(before) and before[-1].text in WORDS["labelled"]


def _refuse_unread_words(sentences: list[list[Token]]) -> None:
    unread = WORDS["unread"]
    for sentence in sentences:
        if not is_setting(sentence):
            unread = _UNREAD_LATER
        for token in sentence:
            if token.text in unread and token.pos is Pos.WORD:
                raise Refusal(f"no construction reads '{token.text}'")


def _mark_names(tokens: list[Token]) -> None:
    """A word that is a name in one place is a name wherever it has its capital."""
    padded = [Token("."), *tokens, END]
    names = {
        token.text
        for at, token in enumerate(tokens)
        if token.is_capital and _is_name(padded[at], token.text, padded[at + 2])
    }
    for before, token in zip(padded, tokens, strict=False):
        if token.text in names and (token.is_capital or _is_lowered_name(before, token.text)):
            token.pos = Pos.NAME


def _is_lowered_name(before: Token, word: str) -> bool:
    """Careless texts drop a name's capital: "how many did baker sell"."""
    if word in CLOSED or before.pos is Pos.NUMBER or before.text in WORDS["determiner"]:
        return False
    return word in FIRST_NAMES or before.text in WORDS["modal"] | {"if", "than"}


def _is_name(before: Token, word: str, after: Token) -> bool:
    if word in FIRST_NAMES and word in WORDS["time"]:  # June
        acts = after.text in ("has", "had", "'s", "and") or entry(after.text).is_listed_verb
        return acts and before.text not in WORDS["preposition"] | WORDS["ordinal"] | {"and"}
    if word in FIRST_NAMES:
        return True
    if word in CLOSED or entry(word).singular in WORDS["time"] or word in ("what", "i"):
        return False
    return before.text not in (".", "?") or word in WORDS["title"] or _opens_as_name(word, after)


def _opens_as_name(word: str, after: Token) -> bool:
    """The first word of a sentence has a capital anyway, so the next word decides."""
    known, following = entry(word), entry(after.text)
    if word in WORDS["adjective"] or known.inflection is Inflection.ING:
        return False
    if known.is_listed_verb or not known.is_noun:
        return after.text in ("has", "had", "'s") or (
            following.is_listed_verb and following.verb != after.text
        )
    if known.is_plural:
        return after.text in ("'s", "was") or (following.is_listed_verb and after.text[-1] == "s")
    return bool(following.verb) or after.text in CLOSED or after.is_capital
