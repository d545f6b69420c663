"""Reading a label or a short text."""

import re
import unicodedata
from collections.abc import Collection

from ledger_runners.formats.extraction.result import Answer

_MAX_LABEL_WORDS = 8
_FIELD_NAME = re.compile(
    r"[*# ]*(?:the )?(?:\w+ )?(?:label|sentiment|category|class|classification|intent|topic"
    r"|prediction|verdict)\**(?::| is\b:?)\**",
    re.IGNORECASE,
)
_LETTERED = re.compile(r"\(([A-Z])\)(?: |$)|([A-Z])\) ")
_EXPLANATION = re.compile(r"[,;.!:] | [-–—] | \(|,? (?:because|since)\b")
_ALTERNATIVE = re.compile(r"\b(?:or|but|maybe|perhaps)\b|\?", re.IGNORECASE)
# The clause before the verdict in `It is not good; it is bad` and `Although good, it is bad`.
_SET_ASIDE = re.compile(
    r"(?:although|though|while|despite)\b[^,]*, |[^,;]*\bnot [^,;]*(?:; |, but )"
)
_CLOSING_BOLD = re.compile(r"[^*\n]* (?:is|was|are|were|in|by) \*\*([^*\n]+)\*\*\.?")
_DENIAL = re.compile(
    r"\b(?:not|no|non|nothing|never|neither|nor|hardly|cannot|whether|if|far from|than|except"
    r"|lacks?|without|(?:any|every)thing but|opposite|mixed|partly|few)\b"
    r"|n['’]t|\?|: (?:false|0)\W*$"
)
_CONCESSION = re.compile(r"\b(?:although|though|while|despite|some)\b")
# What may follow a label that is a verdict. In `positive words` it only describes something.
_AFTER_VERDICT = re.compile(
    r"\s*(?:$|[^\w\s]|(?:sentiment|review|tone|one|label|class|category|intent|topic|message|e?mail"
    r"|text|tweet|comment|statement|request|news|article|opinion|experience|impression|view"
    r"|attitude|feeling|emotion|feedback|reaction|response|assessment|evaluation|rating|stance"
    r"|question|query|issue|is|overall|throughout|here|\w+ly|because|since|as|and|but|although"
    r"|though|despite|in|with|for|about|on|of|to|towards?|by|from|due|given|based)\b)"
)
_SCORED = re.compile(r"[^\W\d][\"'*]*(?: ?[:=(-] ?| )(?:[\d.]*\d|true\b|false\b)")


class LabelReader:
    """Reads a label. Given the labels in use, it also finds one inside a sentence."""

    noun = "label"

    def __init__(self, labels: Collection[str]) -> None:
        self._labels = labels

    def read(self, place: str, *, marked: bool) -> Answer | None:
        """The label that a sentence gives. A short reply is a label even if it is not in use."""
        if label := self._known(place):
            return Answer(label)
        field = _FIELD_NAME.match(place)
        text = unwrapped(place[field.end() :] if field else place)
        if len(_SCORED.findall(text)) > 1 and len(self._named(text)) > 1:
            return None  # `good: 0.1, bad: 0.9`
        if lettered := _LETTERED.match(text):
            if not re.search(r"\([A-Z]\)", text[lettered.end() :]):
                return Answer(lettered[1] or lettered[2])
            return None
        opening, *explanation = _EXPLANATION.split(text, maxsplit=1)
        opening = unwrapped(opening)
        if label := self._known(text):
            return Answer(label)
        if explanation and self._is_only_explained(opening, explanation[0]):
            return Answer(self._known(opening) or opening)
        verdict = _plain(text)
        if set_aside := _SET_ASIDE.match(verdict):
            verdict = verdict[set_aside.end() :]
        named = self._named(verdict)
        if len(named) == 1 and _affirms(verdict, _plain(named[0])):
            return Answer(named[0])
        return Answer(text) if 0 < len(text.split()) <= _MAX_LABEL_WORDS else None

    def mentions(self, text: str) -> bool:
        """Whether the text names a label in use."""
        return bool(self._named(text))

    def opens_with_label(self, sentence: str) -> bool:
        """Whether a reply's first sentence is its verdict: `Positive.` or `Yes, it does.`"""
        answer = self.read(sentence, marked=True)
        if answer is None or sentence.rstrip("* ").endswith(":"):
            return False
        opens = _plain(unwrapped(sentence)).startswith(_plain(answer.value))
        is_label = answer.value in self._labels if self._labels else len(answer.value.split()) == 1
        return is_label and (opens or bool(_FIELD_NAME.match(sentence)))

    def _is_only_explained(self, opening: str, explanation: str) -> bool:
        """`Yes, it does` is `Yes`; `positive, negative` and `positive, or neutral` are neither."""
        if _ALTERNATIVE.search(explanation) or self._known(unwrapped(explanation)):
            return False
        if re.fullmatch(r"(?i)false|no|0", explanation):
            return False
        if self._labels:
            return self._known(opening) is not None
        return len(opening.split()) == 1 and len(explanation.split()) > 1

    def _known(self, text: str) -> str | None:
        if text.strip() in self._labels:
            return text.strip()
        plain = _plain(text)
        return min((label for label in self._labels if _plain(label) == plain), default=None)

    def _named(self, text: str) -> list[str]:
        """The labels in a sentence, longest first, so that `very good` is not also `good`."""
        plain = _plain(text)
        named = []
        for label in sorted(self._labels, key=lambda label: (-len(label), label)):
            # Inside a sentence `no` is seldom a label: `There is no way to tell`.
            after = r"(?=\W*$)" if _plain(label) in ("no", "a", "i") else r"(?![\w-])"
            if _plain(label) and _plain(label) in plain:
                plain, count = re.subn(rf"(?<![\w-]){re.escape(_plain(label))}{after}", "", plain)
                named += [label] if count else []
        return named


class TextReader:
    """Reads a short text, which is graded as a whole."""

    noun = "answer"

    def read(self, place: str, *, marked: bool) -> Answer | None:
        """The text without its quotes and emphasis, and a marked one without its `because`."""
        if (bold := _CLOSING_BOLD.fullmatch(place)) and not _DENIAL.search(place):
            return Answer(unwrapped(bold[1]))  # `The capital is **Lima**.`
        if marked:
            place = re.split(r", (?:because|since) ", place, maxsplit=1)[0]
        text = unwrapped(place)
        return Answer(text) if text else None

    def mentions(self, text: str) -> bool:
        """Any words could be another answer."""
        return bool(text.strip())


def _affirms(sentence: str, label: str) -> bool:
    """Whether a sentence that names the label gives it as its verdict."""
    before, _, after = sentence.rpartition(label)
    if _DENIAL.search(sentence.replace(label, "")) or _CONCESSION.search(
        before.rpartition(" but ")[2]
    ):
        return False
    return bool(_AFTER_VERDICT.match(after))


def unwrapped(text: str) -> str:
    """`**"Paris".**` as `Paris`. The last full stop of `U.S.` stays."""
    text = re.sub(r"\\text\w*\{([^{}]*)\}", r"\1", text).replace("**", "")
    text = text.strip().strip("\"'“”‘’`*_ \n")
    if not re.search(r"\.\w\.$", text[-3:]):
        text = text.rstrip(".!。").rstrip("\"'“”‘’`*_ ")
    return text


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("_", " ").split())
