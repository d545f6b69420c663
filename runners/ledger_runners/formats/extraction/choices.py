"""Reading the letter of a multiple-choice answer."""

import re
from string import ascii_uppercase

from ledger_runners.formats.extraction.numerals import without_markup
from ledger_runners.formats.extraction.result import Answer

_OPTION_LINE = re.compile(r"^ {0,4}\(?([A-Z])[.):](?: (.*))?$", re.MULTILINE)
_OPTION = r"(?i:option|choice|letter|answer|opción|opção|alternativa|вариант|选项)"
_OPENING_LETTER = re.compile(
    rf"""[\W_]*(?i:(?:therefore|thus|then|clearly|indeed|actually|probably|(?:most\ )?likely|the|la)
        ,?\ )*(?:{_OPTION}:?\ ?)*[^\w(\[]*
        (?: [(\[]\ ?(?P<bracketed>[A-Za-z])\ ?[)\]]
          | (?P<alone>[A-Za-z])(?=[)\]]|[^\w\n]*$|[:,]\ |\.\s|\ [-–—(])
          # Before a word, A and I may be an article and a pronoun, and B a vitamin or a cell.
          | (?P<before_word>[A-Z])(?=\ (?:because|since|as|is\ (?:the\ )?(?:correct|right|best)
                                        |which|and|or)\b|[。，、]|\ [$\d])
          | (?P<before_sentence>[B-HJ-Z])(?=\ [A-Z][a-z]) )""",
    re.VERBOSE,
)
_SECOND_LETTER = re.compile(
    rf"[\s$)\]]*(?:[,/&、或和]|,? ?\b(?:and|or)\b(?: (?:maybe|possibly|perhaps))?)[\s$]*"
    rf"(?:{_OPTION} )?(?:\([A-Z]\)|[A-Z]\b(?! [a-z]))(?! (?:is|are|does|would)\b)"
)
_ALTERNATIVE = re.compile(rf"\b(?:or|and)(?: \w+)? (?:\([A-Z]\)|{_OPTION} \(?[A-Z]\b)(?!\)? is)")
_OPTION_LIST = re.compile(r"\(?A[.)] (?!because|since|as )[^.]{1,80}? \(?B[.)] (?!is\b)")
_REASON = re.compile(r"\b(?:because|since|as|while|whereas|not)\b")
_NAMED_LETTER = re.compile(
    r"(?<![\w)])\(([A-Z])\)|(?i:option|choice|letter|选项)s?:? ?\(?([A-Z])\b(?!')"
    r"|(?:\b(?:is|be|it's|choose|pick|select|with|to)|选|:) ?([A-Z])(?=\W*$|[.)] )"
    r"|\b([A-Z]) is (?:the )?(?:correct|right|best|answer)"
)
_DENIAL = re.compile(
    r"\b(?:not|no|none|neither|cannot|incorrect|wrong|false|eliminat\w+|rules? out|ruled out"
    r"|unlikely|either|if|tempting|distractor|trap|confus\w+ (?:it |this )?with|mistake\w*)\b"
    r"|n['’]t|\?",
    re.IGNORECASE,
)
_RULED_OUT = re.compile(r"[)\]]? (?:is (?:wrong|incorrect|false|not)|cannot|can['’]t)\b")
_APPROVAL = re.compile(
    r"\b(?:correct|right|best|better|closest|answer|most (?:likely|appropriate|accurate)"
    r"|(?:I|we)(?:['’]\w+| \w+)? (?:choose|pick|select|go with))\b",
    re.IGNORECASE,
)
# `Option B is a port` describes an option, and does not choose it.
_DESCRIBED = re.compile(r"[)\]]? (?:(?:is|was) (?:an?|also|close|in)|has|sounds|might|may|could)\b")


def options_in(question: str) -> dict[str, str]:
    """The text of each option by its letter, from the question's last run of `A.`, `B.` lines."""
    options: dict[str, str] = {}
    for letter, text in _OPTION_LINE.findall(question):
        if letter == "A":
            options = {}
        if letter == ascii_uppercase[len(options) : len(options) + 1]:
            options[letter] = text.strip()
    return options if len(options) > 1 else {}


class ChoiceReader:
    """Reads the letter of one of a question's options."""

    noun = "option"

    def __init__(self, options: dict[str, str]) -> None:
        self._options = options

    def read(self, place: str, *, marked: bool) -> Answer | None:
        """The one option that a sentence chooses, by its letter or its whole text."""
        text = without_markup(place.replace("（", "(").replace("）", ")"))
        if opening := _OPENING_LETTER.match(text):
            letter = opening[str(opening.lastgroup)].upper()
            rest = text[opening.end() :]
            own_text = _plain(self._options.get(letter, ""))
            if own_text and _plain(rest) == own_text:
                return Answer(letter)
            if quoted := self.letter_of(text):  # `E. coli`
                return self._offered(quoted if rest.strip(" .") else letter)
            if _SECOND_LETTER.match(rest) or _ALTERNATIVE.search(_REASON.split(rest)[0]):
                return None
            if self.letter_of(rest) or _OPTION_LIST.match(text):  # `(B)` with A's text, or a list
                return None
            if (marked and not _RULED_OUT.match(rest)) or not _rejects(rest, rest):
                return self._offered(letter)
        if text[1:2] == " " and self.letter_of(text[2:]) == text[0]:  # `C Rome`
            return Answer(text[0])
        return self._offered(self.letter_of(text) or self._named(text))

    def mentions(self, text: str) -> bool:
        """Whether the text names an option."""
        return bool(_NAMED_LETTER.search(without_markup(text))) or self.quotes(text)

    def quotes(self, text: str) -> bool:
        """Whether the text is an option's own, and nothing more."""
        return self.letter_of(text) is not None

    def letter_of(self, text: str) -> str | None:
        """The letter of the one option that has this text."""
        plain = _plain(text)
        letters = [
            key for key, option in self._options.items() if option and _plain(option) == plain
        ]
        return letters[0] if len(letters) == 1 else None

    def _offered(self, letter: str | None) -> Answer | None:
        return Answer(letter) if letter and letter in self._options else None

    def _named(self, text: str) -> str | None:
        """The only letter that the sentence names, if the clause that names it does not deny it."""
        named = list(_NAMED_LETTER.finditer(text))
        letters = {found[found.lastindex or 0] for found in named} & self._options.keys()
        if len(letters) != 1 or _SECOND_LETTER.match(text, named[0].end()):
            return None
        letter = letters.pop()
        before = re.split(r"[,;] |\bbut ", text[: named[-1].start()])[-1]
        after = text[named[-1].start() :].replace(self._options[letter].rstrip("."), "")
        after = re.split(r"\b(?:because|since|as|although|though)\b", after)[0]
        is_rejected = _rejects(f"{before} {after}", text[named[-1].end() :])
        return None if is_rejected else letter


def _rejects(clause: str, after_letter: str) -> bool:
    """Whether a clause denies its letter, or only describes it."""
    return bool(_DENIAL.search(clause) or (_DESCRIBED.match(after_letter) and not approves(clause)))


def approves(sentence: str) -> bool:
    """Whether a sentence calls something the correct or best answer."""
    return bool(_APPROVAL.search(sentence))


def _plain(text: str) -> str:
    text = re.sub(r"[\s$]", "", without_markup(text).casefold())
    return re.sub(r"^(\(?)\.(?=\d)", r"\g<1>0.", text).strip(".:,\"'()")  # `.5` is not `5`
