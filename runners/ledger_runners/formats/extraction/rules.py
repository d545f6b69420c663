"""The rules that find the answer in a reply, in the order in which they are tried.

A rule returns None if it does not apply. If it applies and finds no clear answer it raises
Unreadable, and no later rule is tried: looking further back would reward a model for its working.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from ledger_runners.formats.extraction.choices import ChoiceReader, approves
from ledger_runners.formats.extraction.labels import LabelReader, TextReader
from ledger_runners.formats.extraction.marks import Mark, enclosed, json_fields, last_marks
from ledger_runners.formats.extraction.numbers import NumberReader
from ledger_runners.formats.extraction.numerals import SCALE_WORD
from ledger_runners.formats.extraction.reply import (
    MAX_PLACE_CHARS,
    Unreadable,
    closing_sentences,
    sentences,
)
from ledger_runners.formats.extraction.result import Answer

Reader = NumberReader | ChoiceReader | LabelReader | TextReader


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.MULTILINE)


_ADMITS_ERROR = (
    r"\bI (?:mis(?:read|calculated|counted|understood)|was wrong|made an? (?:mistake|error)|forgot"
    r"|meant?\b|take that back)|\b(?:scratch that|my mistake|my bad|oops|correction\**:|no,? wait"
    r"|wait[,.!]? no\b|on second thought"
    r"|let me (?:correct|re-?(?:calculate|do|compute))|edit:|on reflection|sorry\b(?! for))"
    r"|\b(?:that|this)(?: answer)?(?:['’]s| is| was) (?:wrong|incorrect|off|not (?:right|correct))"
    r"|\b(?:that|this) (?:can['’]t|cannot|isn['’]t) (?:be )?(?:right|correct)|不对"
    r"|\b(?:gave|is|was) the wrong answer:"
)
_ERROR_ADMITTED = _pattern(_ADMITS_ERROR)
_LOOKS_AGAIN = (
    r"\b(?:(?:up)?on (?:closer|further) \w+|looking (?:at it )?(?:again|more closely)"
    r"|re-?(?:check|comput|calculat|count|read|examin|consider)ing)\b"
)
_CHECKS_AGAIN = _pattern(r"\b(?:let me|let['’]s|let us) (?:double.|re-?)?(?:check|verify)")
_RECONSIDERS = _pattern(f"{_LOOKS_AGAIN}|{_CHECKS_AGAIN.pattern}")
_SECOND_THOUGHT = _pattern(
    rf"{_ADMITS_ERROR}|{_LOOKS_AGAIN}|(?:^|(?<=[.,;!—-])|(?<=[.,;!—-] )|\bbut |\boh,? )"
    r"(?:wait(?=[,.!:…—]| a )|actually\b|hold on\b|hmm|no,"
    r"|(?:however|but),? (?:option )?\(?[A-Z]\)? is (?:the )?(?:correct|best|better))"
)
# `However, she gave 4 away, so she has 20.`
_OBJECTION = _pattern(
    r"\b(?:however|but)\b(?:(?!\bif\b).){0,150}\b(?:so|therefore|really)\b[^\n.]{0,40}\d"
)
_LOOSE_DASH = _pattern(r"\A[ *]{0,5}[-–] {1,3}(?=[$€£]?\d)")
_RESTATES = _pattern(
    r"\b(?:it['’]s|it is|should be|make that|instead|correct \w+ is)\b"
    r"|\b[A-Z]\)? is (?:the )?correct"
)
_CHECKS = _pattern(r"check|verif|\bif\b")
_CONFIRMS = _pattern(
    r"^(?!.*(?:\bnot\b|n['’]t|\?)).*\b(?:yes|correct|right|checks out|confirm\w*)\b"
)
# The end of a check that came out right. Its last number is one of the question's.
_AGREES = _pattern(
    r"^(?!.*(?:\bnot\b|n['’]t|\?))"
    r".*(?:[✓✔✅]|\b(?:which|this|that|it) (?:matches|agrees|is consistent|checks out)\b)"
)
_DENIES_BOX = _pattern(r"(?:\bnot|n['’]t|\d\W{0,3} or)[ $\\(]{1,5}\Z")
_LEAD_IN = _pattern(r": |\b(?:wait|no|actually|sorry|oops), ")
_HEDGE = _pattern(
    r"\b(?:or|alternatively|otherwise"
    r"|(?:could|might|may) (?:also |instead )?be|another possib\w+)\b"
    r"|\bif\b.*\bwould\b"
)
_CONDITION = _pattern(r"\b(?:if|assuming|unless|without|ignoring)\b[^.\n]*\Z")
_QUALIFIES = _pattern(r"\b(?:would|for|but|only|known)\b")
_OFFERS_ANOTHER = _pattern(
    r"\W*(?:or\b|alternatively,? (?:it|the answer)|(?:but )?it (?:could|might|may) (?:also )?be)"
)
_CONCLUDES = _pattern(r"\b(?:final|therefore|thus|hence|so|total|altogether)\b")
_ARRIVES = _pattern(r"\b(?:makes|gives|leaves|comes to) \W?\d")
_REMAINS = _pattern(r"\b(?:left|remain\w*|now|in all)\b")
_REVISES = _pattern(r"\b(?:but|however|correct\w*|best|better|closest|instead|should|revis\w+)\b")
_OPENS_STATEMENT = re.compile(r"(?:^|[.\n] ?)(?:The|(?:So|Thus|Hence|Therefore),? the) $")
_BARE_NUMBER = _pattern(r"[\W_]*\d[\d,./ ]*(?:[^\s\d=]+ ?){0,3}(?:\(.*\)\W*)?$")
_OPENS_WORKING = _pattern(r"\W*(?:step \d|\d[.)] \D|let['’]?s\b|let (?:me|us)|first\b)|.*:\W*$")
_EXPLANATION = _pattern(
    r"^\W{0,9}(?:explanation|reason\w{0,4}|here['’]s (?:how|why)|check|verif"
    r"|(?:here(?:['’]s| is) (?:the|a) )?breakdown)"
)
_BULLET = re.compile(r"^(?:[-*•]|\(?[A-Z][.)]) ")
_ENDS_IN_LIST = _pattern(r"^ *(?:[-*•]|\d\.) .*\Z")
_BOLD_NUMBER = _pattern(r"\*\*(?!step|\d[.)] )[^*\n\d]{0,80}\d[^*\n]{0,80}(?<!:)\*\*(?!:)")
_SCALE_AFTER_BOX = _pattern(rf"(?:[$\s]|\\\)){{0,9}}(?:\\text\{{ ?)?({SCALE_WORD})")


@dataclass(frozen=True)
class Reply:
    """A reply, the reader for its kind of answer, and whether it may have been cut off."""

    text: str
    reader: Reader
    cut_off: bool

    @cached_property
    def marks(self) -> list[Mark]:
        """The last few markers. For a letter, one that names no option is passed over."""
        marks = last_marks(self.text)
        while isinstance(self.reader, ChoiceReader) and marks and self._chooses_nothing(marks):
            marks.pop()
        return marks

    def read(self, place: str, *, marked: bool) -> Answer:
        """The answer in one place. Raises Unreadable if there is none."""
        answer = self.try_read(place, marked=marked)
        if answer is None:
            raise Unreadable(f"no single clear {self.reader.noun} in {place.strip()[:60]!r}")
        return answer

    def try_read(self, place: str, *, marked: bool) -> Answer | None:
        """The answer in one place, or None."""
        return self.reader.read(place, marked=marked) if len(place) <= MAX_PLACE_CHARS else None

    def answers(self, sentence: str) -> bool:
        """Whether a sentence with no marker answers the question in so many words."""
        if isinstance(self.reader, NumberReader):
            return self.reader.is_on_topic(sentence) and not _HEDGE.search(sentence)
        if isinstance(self.reader, LabelReader):
            return self.reader.opens_with_label(sentence[:MAX_PLACE_CHARS])
        if isinstance(self.reader, ChoiceReader):
            is_verdict = approves(sentence) and not _QUALIFIES.search(sentence)
            return is_verdict or self.reader.quotes(sentence)
        return False

    def place_of(self, mark: Mark) -> tuple[str, str]:
        """What a marker points at, and the text that follows that."""
        if inside := enclosed(self.text, mark):
            content, rest = inside
            if self.is_number and mark.style == "box":  # in a formula, `10!` is no exclamation
                content = re.sub(r"(?<=\d) ?!", " factorial", content)
            scale = _SCALE_AFTER_BOX.match(rest) if self.is_number else None
            sign = "-" if self.is_number and self.text.endswith("-", 0, mark.start) else ""
            return sign + (f"{content} {scale[1]}" if scale else content), rest
        rest = self.text[mark.end : mark.end + 2 * MAX_PLACE_CHARS]
        if self.is_number:  # in `Answer: - 10` the dash may be a minus, or only a dash
            rest = _LOOSE_DASH.sub(" ±", rest)
        place = next(iter(sentences(rest)), "")
        return place, rest.partition(place)[2] if place else ""

    @property
    def is_number(self) -> bool:
        """Whether a number is wanted."""
        return isinstance(self.reader, NumberReader)

    def _chooses_nothing(self, marks: list[Mark]) -> bool:
        """Whether the last marker is like `Answer: Let's think`, or rules out another option."""
        place = self.place_of(marks[-1])[0][:MAX_PLACE_CHARS]
        if self.try_read(place, marked=True):
            return False
        if len(marks) > 1 and (denied := re.match(r" ?not \(?([A-Z])\b", place)):
            return self.try_read(self.place_of(marks[-2])[0], marked=True) != Answer(denied[1])
        return not re.search(r"\b(?:[B-HJ-Z]|not(?! exact)|none)\b|\([A-Z]\)", place)


def json_answer(reply: Reply) -> Answer | None:
    """`{"answer": 14, "steps": 3}`, fenced or not, unless a marked answer follows the JSON."""
    fields = json_fields(reply.text)
    if not fields:
        is_open = reply.text.count("{") > reply.text.count("}")
        if is_open and not reply.marks and re.search(r'(?m)^\{\s{0,40}"', reply.text):
            raise Unreadable("the JSON stops before its answer")
        return None
    value, end = fields[-1]
    closed = reply.text.find("}", end)
    afterwards = reply.text[closed:] if closed >= 0 and '"' not in reply.text[closed:] else ""
    if last_marks(afterwards):
        return None
    if _SECOND_THOUGHT.search(afterwards):
        raise Unreadable("the answer in the JSON is taken back")
    answer = reply.read(value, marked=True)
    earlier_value, earlier_end = fields[0]
    earlier = reply.try_read(earlier_value, marked=True)
    is_corrected = _SECOND_THOUGHT.search(reply.text, earlier_end, end)
    if earlier and earlier.value != answer.value and not is_corrected:
        raise Unreadable(f"there are two answers, {earlier.value} and {answer.value}")
    return answer


def taken_back(reply: Reply) -> Answer | None:
    """`The answer is 18. Wait, I misread: she has 20.` A check that passes changes nothing."""
    if not reply.marks:
        return None
    start = reply.marks[-1].end
    doubt = _SECOND_THOUGHT.search(reply.text, start)
    if not doubt and reply.is_number:
        doubt = _OBJECTION.search(reply.text, start) or _failed_check(reply)
    if not doubt or not reply.text[start : doubt.start()].strip(" *\n"):
        return None
    thoughts = closing_sentences(reply.text[doubt.start() :]) or [""]
    closing = thoughts[-1]
    if len(thoughts) > 1 and _RESTATES.search(thoughts[0]) and not reply.reader.mentions(closing):
        closing = thoughts[0]
    first = reply.try_read(reply.place_of(reply.marks[-1])[0], marked=True)
    second = reply.try_read(_LEAD_IN.split(closing)[-1], marked=False)
    admits_error = _ERROR_ADMITTED.search(reply.text, doubt.start())
    is_reworked = _CONCLUDES.search(closing) and not _CHECKS.search(" ".join(thoughts))
    is_reconsidered = _RECONSIDERS.match(doubt[0]) and reply.answers(closing)
    is_replaced = admits_error or is_reworked or _RESTATES.search(closing) or is_reconsidered
    if second and is_replaced and not reply.cut_off and not isinstance(reply.reader, TextReader):
        return second
    if admits_error or not _survives(first, second, thoughts, reply.reader):
        raise Unreadable("the answer is taken back, and no clear one replaces it")
    return None


def boxed(reply: Reply) -> Answer | None:
    """`\\boxed{18}`, when no other marker follows it."""
    if reply.marks and reply.marks[-1].style == "box":
        return _last_marked(reply)
    return None


def first_letter(reply: Reply) -> Answer | None:
    """`The answer is (B).` stands if other letters follow with nothing said to replace it."""
    if not isinstance(reply.reader, ChoiceReader) or len(reply.marks) < 2:
        return None
    first = reply.marks[0]
    opens_sentence = _OPENS_STATEMENT.search(reply.text[: first.start][-20:])
    if not opens_sentence or first.style != "phrase" or reply.marks[-1].style != "phrase":
        return None
    later = reply.text[first.end :]
    if any(sign.search(later) for sign in (_SECOND_THOUGHT, _CONCLUDES, _REVISES, _HEDGE)):
        return None
    return reply.try_read(reply.place_of(first)[0], marked=True)


def worked(reply: Reply) -> Answer | None:
    """`Answer:` opens the working, whose last sentence holds the number."""
    if not reply.is_number or not reply.marks or reply.marks[-1].style not in ("heading", "phrase"):
        return None
    mark = reply.marks[-1]
    place, rest = reply.place_of(mark)
    rest = _EXPLANATION.split(rest, maxsplit=1)[0]
    is_list = place.strip(" *") == "1." and "\n2. " in rest
    if not re.search(r"\d", rest) or (_BARE_NUMBER.match(place[:200]) and not is_list):
        return None
    if "=" not in place and re.match(r"\W*Step 1", rest) and reply.try_read(place, marked=True):
        return None  # the answer comes first, and its working after it
    if mark.style == "heading":
        comes_to_remainder = _REMAINS.search(rest) and not _REMAINS.search(place)
        steps = list(filter(reply.reader.mentions, sentences(rest.partition("\n")[0])))
        comes_to_topic = any(map(reply.answers, sentences(rest)[-1:])) and not reply.answers(place)
        goes_on = "=" in rest or bool(
            _CONCLUDES.search(rest) or comes_to_remainder or comes_to_topic or steps[1:]
        )
    else:
        goes_on = "=" in place and "=" in rest and bool(_CONCLUDES.search(rest))
    if not (goes_on or is_list or _OPENS_WORKING.match(place)):
        return None
    working = replace(reply, text=_EXPLANATION.split(reply.text[mark.end :], maxsplit=1)[0])
    return bold(working) or last_sentence(working)


def marked(reply: Reply) -> Answer | None:
    """What follows the last `####`, `<answer>`, `Answer:`, `A:` or `the answer is`."""
    return _last_marked(reply) if reply.marks else None


def bold(reply: Reply) -> Answer | None:
    """`She reads **45 pages** in 3 days`, when no new number follows that sentence."""
    if not reply.is_number or reply.cut_off:
        return None
    for sentence in reversed(closing_sentences(reply.text)[-5:]):
        if _BOLD_NUMBER.search(sentence):
            return reply.read(sentence, marked=False)
        if reply.reader.mentions(sentence) or "=" in sentence or _SECOND_THOUGHT.search(sentence):
            break
    return None


def whole_reply(reply: Reply) -> Answer | None:
    """A text answer with no marker is the whole reply."""
    if not isinstance(reply.reader, TextReader):
        return None
    _require_finished(reply)
    return reply.read(reply.text, marked=False)


def opening(reply: Reply) -> Answer | None:
    """`B. Paris`, `Positive` or `18` stands alone on the first line, and an explanation follows."""
    first, _, rest = reply.text.partition("\n")
    if reply.is_number:
        is_answer = _is_number_then_explanation(first[:200], rest)
    elif isinstance(reply.reader, ChoiceReader):
        # A reply that goes through the options in turn opens with a letter too.
        lists_options = re.search(r"^\W{0,4}(?:Option )?[A-Z][.):]", rest, re.MULTILINE)
        is_answer = bool(re.match(r"\W*[A-Za-z](?:[.):]|\W*$)", first[:200])) and not lists_options
    else:
        first = next(iter(sentences(first[:MAX_PLACE_CHARS])), "")
        rest = reply.text.partition(first)[2] if first else ""
        is_answer = isinstance(reply.reader, LabelReader) and reply.reader.opens_with_label(first)
    if not is_answer or _SECOND_THOUGHT.search(rest) or _OFFERS_ANOTHER.match(rest[:200]):
        return None
    answer = reply.try_read(first, marked=True)
    return answer and _unless_contradicted(reply, answer, first, reply.text.partition(first)[2])


def last_sentence(reply: Reply) -> Answer:
    """With no marker, the last sentence. For a letter, `Option C is correct` may come earlier."""
    _require_finished(reply)
    closing = closing_sentences(reply.text) or [reply.text]
    place = closing[-1]
    if isinstance(reply.reader, ChoiceReader):
        place = _verdict_among(closing, reply.reader)
    elif isinstance(reply.reader, NumberReader):
        place = _conclusion_among(closing, reply.reader)
    if place is closing[-1]:
        _require_a_choice(reply, *reply.text.splitlines()[-2:])
    return reply.read(place, marked=False)


RULES: dict[str, Callable[[Reply], Answer | None]] = {
    "json": json_answer,
    "taken-back": taken_back,
    "boxed": boxed,
    "first-letter": first_letter,
    "worked": worked,
    "marked": marked,
    "opening": opening,
    "bold": bold,
    "whole-reply": whole_reply,
    "last-sentence": last_sentence,
}


def _failed_check(reply: Reply) -> re.Match[str] | None:
    """A check that works the problem afresh, and concludes on an answer of its own."""
    place, rest = reply.place_of(reply.marks[-1])
    first = reply.try_read(place, marked=True)
    closing = (closing_sentences(rest) or [""])[-1]
    is_new = first and not _holds(rest, first) and not _AGREES.search(closing[:MAX_PLACE_CHARS])
    if is_new and _CONCLUDES.search(closing) and reply.answers(closing):
        return _CHECKS_AGAIN.search(reply.text, reply.marks[-1].end)
    return None


def _holds(text: str, number: Answer) -> bool:
    return bool(re.search(rf"(?<![\d.]){re.escape(number.value)}(?!\d)", text.replace(",", "")))


def _require_finished(reply: Reply) -> None:
    if reply.cut_off:
        raise Unreadable("the output stops before a final answer")


def _is_number_then_explanation(first: str, rest: str) -> bool:
    """Whether the first line gives the number, and the rest comes to no conclusion of its own."""
    is_explained = bool(_EXPLANATION.match(rest.strip()))
    if not _BARE_NUMBER.match(first):
        ends_in_list = _ENDS_IN_LIST.search(rest[-200:])
        return is_explained and bool(_BOLD_NUMBER.search(first) and ends_in_list)
    works_on = re.search(r"(?m)=|^\W{0,9}\d", rest) or _CONCLUDES.search(rest)
    return is_explained or (rest.startswith("\n") and not works_on and not _REMAINS.search(rest))


def _survives(
    first: Answer | None, second: Answer | None, thoughts: list[str], reader: Reader
) -> bool:
    """Whether an answer still stands after second thoughts, which end on `second`."""
    if first is None:
        return False
    if second:
        return first.value == second.value
    if _CONFIRMS.search(thoughts[-1]):
        return True
    if isinstance(reader, ChoiceReader):  # they may only rule out other options
        return not re.search(rf"\b{first.value}\b", thoughts[-1])
    return not reader.mentions(" ".join(thoughts))


def _verdict_among(closing: list[str], reader: ChoiceReader) -> str:
    """The last sentence that approves of one option, or else the last sentence."""
    for sentence in reversed(closing[-12:]):
        if len(sentence) > MAX_PLACE_CHARS or _SECOND_THOUGHT.search(sentence):
            break
        answer = reader.read(sentence, marked=False)
        if answer and (approves(sentence) or _CONCLUDES.search(sentence)):
            return sentence
    if sum(bool(re.match(r"\W{0,4}[A-Z][.):]", sentence)) for sentence in closing) > 2:
        raise Unreadable("the output goes through the options and chooses none")
    return closing[-1]


def _conclusion_among(closing: list[str], reader: NumberReader) -> str:
    """The last sentence, unless it only remarks on the one before: `That saves her $45`."""
    *earlier, last = closing
    if not earlier or "=" in last or _CONCLUDES.search(last) or _REMAINS.search(last):
        return last
    if not (reader.is_off_topic(last) and reader.is_on_topic(earlier[-1])):
        return last
    if _CONCLUDES.search(earlier[-1]):
        return earlier[-1]
    raise Unreadable("the last sentence gives a number that was not asked for")


def _require_a_choice(reply: Reply, *lines: str) -> None:
    """Raises Unreadable for a list of different answers with nothing said of any."""
    items = (_BULLET.sub("", line.strip()) for line in lines)
    read = (reply.try_read(item, marked=True) for item in items if _is_bare(reply.reader, item))
    answers = set(filter(None, read))
    if len(answers) > 1 and len({answer.unit for answer in answers}) == 1:
        raise Unreadable("the output lists answers and chooses none")


def _is_bare(reader: Reader, line: str) -> bool:
    """Whether a line is an answer and little else: `18 figs`, `Lima` or `good: 0.9`."""
    if isinstance(reader, NumberReader):
        return len(line) < 200 and bool(_BARE_NUMBER.match(line)) and not _OPENS_WORKING.match(line)
    if isinstance(reader, LabelReader):
        return len(line.split()) < 4 and reader.opens_with_label(line) and reader.mentions(line)
    return isinstance(reader, ChoiceReader) and reader.quotes(line)


def _unless_contradicted(reply: Reply, answer: Answer, place: str, rest: str) -> Answer:
    """The answer, unless the text after it comes to another with no word of an error."""
    later = closing_sentences(rest)
    _require_a_choice(reply, *f"{place}{rest}".strip().splitlines()[:2])
    for sentence in reversed(later[-5:]):
        other = reply.try_read(sentence, marked=False)
        if (other and other.value == answer.value) or _AGREES.search(sentence[:MAX_PLACE_CHARS]):
            break
        if other and reply.reader.mentions(sentence):
            if reply.answers(sentence) or _works_on(reply.reader, answer, place, rest, sentence):
                raise Unreadable(f"there are two answers, {answer.value} and {other.value}")
            break
    return answer


def _works_on(reader: Reader, answer: Answer, place: str, rest: str, closing: str) -> bool:
    """Whether a number was only a step or a first try. A check works back from the number."""
    if not isinstance(reader, NumberReader) or _holds(rest, answer) or _HEDGE.search(rest):
        return False
    concludes = _CONCLUDES.search(closing) or _ARRIVES.search(closing)
    goes_on = concludes or _CHECKS.search(rest) or reader.is_off_topic(place)
    return bool(goes_on) and reader.could_answer(closing)


def _last_marked(reply: Reply) -> Answer:
    """The last marked answer, unless the reply offers another beside it."""
    *earlier, last = reply.marks
    place, rest = reply.place_of(last)
    if last.style == "tag" and len(parts := closing_sentences(place)) > 1 and reply.is_number:
        place = parts[-1]
    answer = reply.read(place, marked=True)
    following = next(iter(sentences(rest)), "")[:MAX_PLACE_CHARS]
    if _OFFERS_ANOTHER.match(following) and reply.reader.mentions(following):
        other = reply.try_read(re.sub(r"(?i)^\W*or\b", "", following), marked=False)
        if other is None or other.value != answer.value:
            raise Unreadable(f"{answer.value} is offered beside another answer")
    if last.style == "box" and _DENIES_BOX.search(reply.text[max(0, last.start - 20) : last.start]):
        raise Unreadable(f"{answer.value} is denied, or offered beside another answer")
    if isinstance(reply.reader, LabelReader) and not _SECOND_THOUGHT.search(reply.text):
        _require_a_choice(reply, reply.text.partition("\n")[0], answer.value)
    for mark in reversed(earlier):
        other_place = reply.place_of(mark)[0]
        if mark.style != "box" and "\\boxed" in other_place:
            continue
        other = reply.try_read(other_place[: last.start - mark.end], marked=True)
        if other and other.value != answer.value:
            if _are_rivals(reply.text, mark, last):
                raise Unreadable(f"there are two answers, {other.value} and {answer.value}")
            break
    return _unless_contradicted(reply, answer, place, reply.text[last.end :].partition(place)[2])


def _are_rivals(text: str, earlier: Mark, last: Mark) -> bool:
    """Whether two marked answers stand side by side, and the later does not replace the earlier."""
    between = text[earlier.end : last.end]
    if _SECOND_THOUGHT.search(between):
        return False
    if len(between) < 200 and (_HEDGE.search(between) or _CONDITION.search(between)):
        return True
    # The results of steps may be boxed too, but then the last box is introduced as the conclusion.
    return earlier.style == last.style == "box" and not _CONCLUDES.search(between[-200:])
