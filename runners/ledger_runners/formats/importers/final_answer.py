"""The final answer in a model's text.

One place in the text is chosen first, and only then read. If that place holds no clear number the
answer is unreadable: looking further back would reward a model for its working.
"""

import re
import unicodedata
from fractions import Fraction

from ledger.domain.errors import InvalidInput
from ledger.domain.numbers import canonical
from ledger_runners.formats.importers.number_words import with_digits

_MAX_PLACE_CHARS = 2000
_MARKER = re.compile(
    r"""(?P<box>\\(?:boxed|fbox)\s*\{?)
      | (?P<tag><answer>)
      | \banswer(?:\ to\ (?:the|this|your)\ \w+)?[*_"\ ]{0,5}
            (?:[:=]|\b(?:is|was|would\ be|will\ be|should\ be)\b:?)
      | ^[\#*\ ]{0,9}(?:final\ )?answer[*\ ]{0,5}$
      # These two also open headings and whole replies, so on any line but the last they count
      # only before what does not look like one.
      | (?:(?<!\#)\#{4}(?!\#)|^A:)(?=[^\w\n]{0,9}\d[^a-z\n]{0,99}$|[^\n]{0,200}+\Z)
      | ^\#{4}(?=\ ?(?:(?-i:[a-z])|[-$]{0,2}\d++(?![.)]\ )))""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_SENTENCE_END = re.compile(r"(?<=[^\s.][.!?])\s+(?=[A-Z])|\n")
_COURTESY = re.compile(r"\W*(?:$|(?:I )?hope (?:this|that)|let me know|feel free)", re.IGNORECASE)
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_LATEX = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"<<[^<>]*>>|</?\w+>|<\|\w+\|>", ""),
        (r"\\[,!]|\\left|\\right|\\displaystyle|\*\*|__|`", ""),
        (r"\\(?:text\w*|math\w+|mbox)\s*\{([^{}]*)\}", r"\1"),
        (r"(?<=\d)(?=\\[dt]?frac)", " "),
        (
            r"\\[dt]?frac\s*(?:\{\s*(-?[\d,]+)\s*\}|(\d))\s*(?:\{\s*([\d,]+)\s*\}|(\d))",
            r"\1\2/\3\4",
        ),
        (r"\^\{?\\circ\}?", "°"),
        (r"\\(?=[$%])", ""),
        (r"\\[ ;:()\[\]]|\\q?quad|[\xa0\u202f]", " "),
        (r"\\approx|≈", "="),
        (r"[−–]", "-"),
        (r"(?i)\bnegative\s+(?=[$\d])", "-"),
    )
]
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6}
_SCALES |= {"billion": 10**9, "trillion": 10**12}
_NUMBER = re.compile(
    rf"""(?P<number>(?:(?<![\w)])-)?(?:[$€£¥]\ ?-?)?(?:(?<![\w.])\.)?\d+(?:[,.]\d+)*
            (?:(?:\ \d+)?\ ?/\ ?\d+(?:[,.]\d+)*|e[-+]?\d+)?)
        (?P<scales>(?:[\ -]?(?:{"|".join(_SCALES)})s?\b)*)""",
    re.VERBOSE | re.IGNORECASE,
)
_DOUBT = re.compile(
    r"\b(?:cannot|unable|unknown|unclear|unsure|impossible|undefined|insufficient|either|between)\b"
    r"|(?:\bnot|n['’]t) (?:be )?(?:sure|know|tell|say|determin|enough|possible|certain)"
    r"|\bor\s+(?:\w+\s+)?[-$€£]*\d|\?\W*$",
    re.IGNORECASE,
)
_WORDS = (
    "zero|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]{3,5}teen"
    "|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
)
# What, next to a number, makes it part of something else: 2^5, 5k, √5, not 5, 5 and a half.
_BOUND_BEFORE = re.compile(
    r"(?:[a-z_]|\}\{|(?:[-+×÷/^√<>≤≥≠±]|\\[a-z]+|\b(?:sqrt|not|than|least|most|minus|root of)"
    r"|n['’]t)[\s({$]*)$",
    re.IGNORECASE,
)
_BOUND_AFTER = re.compile(
    r"(?!(?:[kmc]?g|[kmc]m|ml|lbs?|oz|ft|mph|min|hrs?|st|nd|rd|th|[ap]m)\b)[a-z]"
    r"|[²³⁰-⁹]|\.\.\.|…|\s*(?:[+×÷^√π±\\]|[-*/]\s*[a-z]\b|[-/]\s*$)"
    r"|\s+(?:k|bn|mn|pi|squared|cubed|halves|thirds?|fourths?|fifths?|\w+illion|lakh|crore)\b"
    rf"|.*\b(?:and a (?:half|third|quarter)|or (?:more|less|fewer)|(?:{_WORDS})\W*$)",
    re.IGNORECASE,
)
# What, between two numbers, makes them one expression, range or list: 3 + 4, 2 hours 30 minutes.
_JOINED = re.compile(
    r"\W*(?:(?:[a-z]+\s+)?(?:and|to|plus|times|over|out of|divided by)|x|in|of"
    r"|hours?|minutes?|feet|foot|ft|pounds?|dollars?|years?)?\W*",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r"[a-z%$, ]*?(?:(?P<reason> \(| (?:because|since|which)\b)"
    r"|[a-z],?(?P<detail> (?:in|for|after|per|on|at|from|over|each|every)\b))",
    re.IGNORECASE,
)


def final_answer(output: str, *, marked_only: bool = False) -> str:
    """Canonical text, or InvalidInput that says why there is none.

    `marked_only` is for text that may have been cut off, whose last number is then mere working.
    """
    text = output.rpartition("</think>")[2].replace("\r\n", "\n").strip()
    if "<think>" in text:
        raise InvalidInput("the output ends inside its reasoning")
    if not text:
        raise InvalidInput("the output is empty")
    markers = list(_MARKER.finditer(text))
    if markers:
        return _read(_marked_place(text, markers[-1]), marked=True)
    if marked_only:
        raise InvalidInput("the output stops before a final answer")
    sentences = [part for part in _SENTENCE_END.split(text) if not _COURTESY.match(part)]
    return _read(sentences[-1] if sentences else text, marked=False)


def _marked_place(text: str, marker: re.Match[str]) -> str:
    rest = text[marker.end() :]
    if marker["tag"]:
        return rest.partition("</")[0]
    if marker[0].endswith("{"):
        depth = 1
        for brace in re.finditer("[{}]", rest):
            depth += 1 if brace[0] == "{" else -1
            if not depth:
                scales = re.match(rf"[$\s]*((?:{'|'.join(_SCALES)})\b)", rest[brace.end() :])
                return f"{rest[: brace.start()]} {scales[1] if scales else ''}"
        raise InvalidInput("the final \\boxed{ is never closed")
    parts = (part for part in _SENTENCE_END.split(rest) if part.strip(" *:$\\[]()"))
    return next(parts, "")


def _read(place: str, *, marked: bool) -> str:
    unreadable = InvalidInput(f"no single clear number in {place.strip()[:60]!r}")
    if len(place) > _MAX_PLACE_CHARS:
        raise unreadable
    text = _VULGAR.sub(lambda found: " " + unicodedata.normalize("NFKD", found[0]), place)
    text = text.replace("⁄", "/").replace("{,}", ",")
    for pattern, replacement in _LATEX:
        text = pattern.sub(replacement, text)
    text = with_digits(re.sub(" +", " ", text).strip(), units=marked)
    if _DOUBT.search(text):
        raise unreadable
    if marked:
        text = _without_aside(text)
    text = re.split(r"(?<![<>!])=", text)[-1]
    numbers = list(_NUMBER.finditer(text))
    if not numbers:
        raise unreadable
    last = numbers[-1]
    if _BOUND_BEFORE.search(text[: last.start()][-40:]) or _BOUND_AFTER.match(text, last.end()):
        raise unreadable
    if len(numbers) > 1 and _JOINED.fullmatch(text, numbers[-2].end(), last.start()):
        raise unreadable
    try:
        return _value(last)
    except InvalidInput:
        raise unreadable from None


def _without_aside(text: str) -> str:
    """A marked answer that opens with a number means that one: `18 eggs in 3 days`."""
    first = _NUMBER.search(text)
    if first and not any(map(str.isalnum, text[: first.start()])):
        aside = _ASIDE.match(text, first.end())
        if aside and (aside["reason"] or "=" not in text):
            return text[: aside.start("reason" if aside["reason"] else "detail")]
    return text


def _value(found: re.Match[str]) -> str:
    text = canonical(found["number"])
    for scale in re.findall("|".join(_SCALES), found["scales"].lower()):
        text = canonical(Fraction(text) * _SCALES[scale])
    return text
