"""Text put in one spelling, and a few turns of phrase recast as plainer ones."""

import re

from ledger_runners.composers.refusal import Refusal

_TIDY = [
    (re.compile(r" ?' s\b"), "'s"),
    (re.compile(r"\bo ?' ?clock\b"), "oclock"),
    (re.compile(r"(?<=[a-z]) - (?=[a-z])|(?<=\b[A-Z]) - (?=[a-z])"), "-"),
    (re.compile(r"(?<=[0-9]) ?- ?(?=[a-z])"), " ~ "),
    (re.compile(r"\b(Mrs?|Ms|Dr|lbs?|oz|ft)\.(?= )"), r"\1"),
    (re.compile(r"\b([Cc]a|[Ww]o)n't"), lambda m: "can not" if m[1][1] == "a" else "will not"),
    (re.compile(r"n't\b"), " not"),
    (re.compile(r"(?<=s)'(?= )"), "'s"),
    (re.compile(r"\b([WwTt]hat|[Tt]here|[Ii]t)'s"), r"\1 is"),
]
_INCH_MARK = re.compile(r"""[0-9]['"’”]|/[0-9]+[a-z]""")
_PRICE, _NUMBER = r"(?= \$? ?[0-9])", r"\$? ?[0-9][0-9.,]*(?<![.,])"
_HOLD = "(cost|weigh|contain|hold)"
# Each has words that its text must hold, which are quicker to look for than the pattern.
_TURNS = [
    ("he cost of", rf"[Tt]he cost of ([^.?]{{1,40}}?) (?:is|was){_PRICE}", r"\1 cost"),
    ("he price of", rf"[Tt]he price of ([^.?]{{1,40}}?) (?:is|was){_PRICE}", r"\1 cost"),
    (
        " with",
        rf"\b(started|starts|began|begins) (?:the|his|her|their|its) [a-z]+ with{_PRICE}",
        r"\1 with",
    ),
    (
        " to have ",
        r"(many|much) more ([a-z ]{0,30}?)(?:does|must|should|will) (\w+) "
        r"(?:need|[a-z ]{0,20}?(?:get|buy|find|collect|make)) "
        r"to have (?:as many|as much|the same number)(?: [a-z ]{1,30}?)? as\b",
        r"\1 less \2does \3 have than",
    ),
    (" let", r"\blets? ((?:[0-9]+|[a-z]{3,9}) (?:\w+ ){0,3}?)go(?=[.,])", r"released \1"),
    (" left ha", r"\b(each \w+) left (?=ha[sd] )", r"\1 "),
    (" un", r"\b(are|were|is|was) un(used|sold|eaten|read|opened|finished)\b", r"\1 not \2"),
    (" of which", r"(?<=[0-9]) of which\b", " of them"),
    (
        " each ",
        rf",? each (?:of which {_HOLD}(?:s|ed)?|{_HOLD}ing) ({_NUMBER}(?: [a-z]+){{0,3}}?)(?=[.,])",
        r" that \1\2 \3 each",
    ),
    (" not full", r"the (\w+) that (?:is|was) not full", r"the last \1"),
    (
        " the same ",
        r",? with the same (?:number|amount)(?: of \w+)? [io]n each(?: \w+)?(?=[.,])",
        " equally",
    ),
    ("need so ", r" so [a-z ]{1,40} (?:equal|the same(?: amount| number)?)(?=\?)", " equally"),
    (" to go", r"(ha(?:s|d|ve) [0-9]+ (?:more )?\w+) to go(?=[.,])", r"\1 left to do"),
    ("Starting ", r"Starting with ([^,.?]{1,30}), (\w+)", r"\2 started with \1. \2"),
    ("as many", r"as many ([a-z ]{1,30}?) as (?:possible|\w+ (?:can|could))\b", r"\1 maximally"),
]
_RECAST = [(words, re.compile(pattern), plainer) for words, pattern, plainer in _TURNS]
_NEEDS_TIDYING = re.compile(r"['-]|\b(?:Mrs?|Ms|Dr|lbs?|oz|ft)\.")
_SIGNS = {"’": "'", "‘": "'", "“": "", "”": "", '"': "", "%": " percent", "¢": " cents"}
_SIGNS |= {";": ",", "!": ".", "½": " 1/2", "¼": " 1/4", "¾": " 3/4"}
_SIGN = re.compile(f"[{''.join(_SIGNS)}]")


def tidied(text: str) -> str:
    if _INCH_MARK.search(text):
        raise Refusal("no construction reads a mark of feet or inches")
    text = " ".join(_SIGN.sub(lambda sign: _SIGNS[sign[0]], text).split())
    if _NEEDS_TIDYING.search(text):
        for pattern, replacement in _TIDY:
            text = pattern.sub(replacement, text)  # type: ignore[call-overload]
    for words, pattern, plainer in _RECAST:
        if words in text:
            text = pattern.sub(plainer, text)
    return text
