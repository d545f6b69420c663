"""Reading one number from a sentence, with the question's help."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from ledger import InvalidInput
from ledger.inner import canonical
from ledger_runners.formats.extraction.numerals import (
    MINUS_WORD,
    SCALE_WORD,
    scale_of,
    with_plain_digits,
    with_words_as_digits,
)
from ledger_runners.formats.extraction.reply import MAX_PLACE_CHARS, sentences
from ledger_runners.formats.extraction.result import Answer


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_MAX_NUMBERS = 20  # in one sentence
_CURRENCIES = {"$": "dollars", "€": "euros", "£": "pounds", "¥": "yen", "₹": "rupees"}
_NUMBER = _pattern(
    r"(?P<sign>(?<![A-Za-z\d)])-)?(?:(?:US|CA|AU)?(?P<currency>[$€£¥₹]) ?(?P<late_sign>-)?)?"
    r"(?P<digits>(?:(?<![\w.])\.)?\d+(?:[,.]\d+)*(?:(?: \d+)? ?/ ?\d+(?:[,.]\d+)*|e[-+]?\d+)?)"
    rf"(?P<scales>(?:[ -]?{SCALE_WORD})*)"
)
_UNIT = _pattern(
    r"\$?[ -]?\(?(?!(?:an?|the|and|or|in|on|at|of|to|for|per|each|is|are|as|so|because|since|after"
    r"|left|total|altogether)\b)(?:more |fewer )?(%|[^\W\d_]+)"
)
_DOUBT = _pattern(
    r"\b(?:I cannot|unable|unknown|unclear|unsure|impossible|undefined|insufficient)\b"
    r"|(?:not|n['’]t) (?:be )?(?:sure|know|tell|say|determin|enough|possible|certain)"
    r"|\d[^\d=]{0,30}(?:\b(?:or|oder|ou)[ ,]+(?:\w+ ){0,2}[-$€£]*\d|或)"
    r"|\bbetween \W?\d[\d.,]* (?:\w+ )?and \W?\d"
    r"|\b(?:maybe|perhaps|possibly) \W?\d|\b(?:could|might) be \W?\d[^=]*\bif\b|[?？]\W*$"
)
# What, next to a number, makes it part of something else: 2^5, √5, not 5, 5k, 5 and a half.
_BOUND_BEFORE = _pattern(
    r"(?:[a-z_]|\}\{|\d:|(?:[+×÷/^√<>≤≥≠±]|[\d)%] ?[-*]|\d x|(?:%|/\d+) of|\\[a-z]+"
    r"|n['’]t|不是|分之|[万萬亿千百]"
    rf"|[负負]|ลบ|\b(?:sqrt|not|nicht|than|{MINUS_WORD}|plus|root of|half(?: of)?|twice|point)"
    r"|^\W*(?:over|under|above|below))[\s({$]*)$"
)
_GLUED_UNIT = r"(?:[kmc]?g|[kmc]m|m?l|lb|oz|ft|in|yd|mi|[hs]|hr|st|nd|rd|th|[ap]m|[a-z]{3,})\b"
_BOUND_AFTER = _pattern(
    rf"(?!{_GLUED_UNIT})[a-z]|[百千万萬亿億](?![克米瓦卡])|分之|\w?半|\.\.\.|…|!\d|:\d|\.\\"
    r"|\s*(?:[+×÷^√π±]|\\(?!\\|end)|[-*/x]\s*[($]?(?:\d|[a-z]\b)|[-/*]\s*$|sqrt)"
    r"|\s+(?:k|bn|mn|pi|squared|cubed|factorial|point|half|halves|\w+illion|plus|minus|quarters? of"
    r"|n[eé]gati(?:v[oa]|f)"
    r"|(?:third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|hundredth)s?(?!-| grade))\b"
    r"|[a-z ]{0,20}\b(?:and an? (?:half|third|quarter)|or (?:more|less|fewer))\b"
)
# What, between two numbers, makes them one expression, range or measure: 3 to 4, 2 hours 30.
_JOINED = _pattern(
    r"(?: ?[a-z%]+)? ?(?:[-+*×÷]|to|times|over|out of|divided by) ?| ?(?:and|&|in|of|[,;~])? ?"
    r"| ?(?:h|hrs?|hours?|minutes?|feet|foot|ft|pounds?|dollars?|years?|weeks?),?(?: and)? ?"
)
_ASIDE = _pattern(
    r" \((?![^()]*\) ?[-+*/×=])[^()]*\)|"
    r",? (?:because|since|which|as there|given that)\b(?:(?!, (?!and )[a-z]| so ).)*"
    r"|, (?:not|instead of|rather than) \W?\d[\d.,]*"
)
_CONVERSION = _pattern(r"(?: \(|,? which is )\W?\d[\d.,]* ?[a-z]*\W*")
_TIME_UNITS = "second minute hour day week month year"
# The units on one line measure the same thing.
_MEASURES = (
    _TIME_UNITS,
    "inch feet yard mile centimeter meter kilometer",
    "gram kilogram ounce pound",
    "cup gallon milliliter liter",
    "cent dollar",
    "dozen",
)
_MEASURE = "|".join(" ".join(_MEASURES).split())
# `150 minutes, or 2.5 hours` is one answer in two units, and no hedge.
_IN_OTHER_UNIT = _pattern(
    rf"(\d ({_MEASURE})(?:e?s)?),? or (?:about )?(\d[\d.,]* (?!\2)(?:{_MEASURE})(?:e?s)?)\W*$"
)
_DENIED = _pattern(r"\bnot \W?\d[\d.]*,? (?=but|it['’]s|it is)|(?<= )\[\d\](?=\W*$)")
_EQUALS = _pattern(
    r"(?<![<>!])=|\bequals\b"
    r"|(?:\bwhich|(?<=\d)) (?:is|gives|makes|leaves|rounds(?: up| down)? to)"
    r"(?= \W?\d[\d.,]* ?[a-z]*\W*$)"
)
_CLAUSE = _pattern(
    r"\b(?:after|before|when|if|since|because|with|given|assuming|including|although|out of)\b"
    r"[^,;=]*$"
)
_MAIN_CLAUSE = _pattern(
    r"\d.*\b(?:he|she|they|it|we|there|is|are|will|would)\b|\bso\b"
    r"|(?:left|up|ends|her|him|them|start\w*) with"
)
_PREPOSITION = _pattern(
    r"\b(?:in|for|per|on|at|from|over|during|within|across|among|between|into|each|every|all|the"
    r"|his|her|their|those|these|out of|than|to (?!be\b|\w+ (?:is|are)\b)[a-z]+)"
    r"(?: (?:the|all|an?|first|next|last))* $|\d [a-z]+s of $"
)
_TOTALLING = _pattern(
    r"\b(?:so|total\w*|therefore|thus|hence|altogether|giving|leaving|making|round\w*|means)\b"
)
_CONSEQUENCE = _pattern(
    r"\b(?:so(?! far| that)|therefore|thus|hence|which means|meaning|then|leaving)\b"
)
_LISTING = _pattern(r"\b(?:and|but|while|whereas|or|which|und|et|y)\b|[,;，、]|\n")
_ASKED_UNIT = _pattern(r"how many (?:more |fewer |total )?(\w+)")
_LIMIT = _pattern(r"\bat (?:least|most) $")
_ASKS_LIMIT = _pattern(r"\b(?:least|most|minimum|maximum|fewest|needs?|must)\b")
_ASKS_TIME = _pattern(r"how (?:long|much time)")
_ASKS_MONEY = _pattern(r"how much|\b(?:cost|price|profit|dollars)\b")
_ASKED_SCALE = _pattern(
    rf"(?:how many(?: more| full)?|number of|\bin|viele|combien de|cuánt[oa]s) ({SCALE_WORD})"
)
_ASKED_MEASURE = _pattern(rf"(?:how many(?: more| fewer| total)?|\bin) ({_MEASURE})(?:e?s)?\b")
_COINS = _pattern(r"¢|\b(?:cents?|penn(?:y|ies)|nickels?|dimes?|quarters?|coins?)\b")
_ASKING = _pattern(r"\b(?:how|what|find|calculate|determine)\b.*")
_REASON = _pattern(r"(?:\w,? (?:because|since)|, as)\b[^,;=]*$|\w after \w+ing (?:all )?\W?$")
_COMPARES = _pattern(r" (?:\w+ )?(?:more|fewer|less)(?: \w+)? than\b")
_ENGLISH = _pattern(
    r"\b(?:the|is|are|was|were|he|she|they|it|his|her|and|of|for|with|has|have|had|will|would|then"
    r"|there|each|per|by|from|on|at|total|left|[a-z]{3,}(?:ed|ing))\b"
)
# Words that do not say what a number is of, so that `pays` does in `she pays a total of $5`.
_FILLER = _pattern(
    r"an?|the|of|is|are|was|were|be|will|would|does|do|did|to|in|for|on|at|by|with|and|but|so|s"
    r"|he|she|it|they|we|you|i|his|her|their|him|them|that|this|there|how|what|many|much|which"
    r"|now|then|still|only|just|about|exactly|actually|away|up|total"
)
_IRREGULAR = {
    "has": "have", "paid": "pay", "spent": "spend", "made": "make", "sold": "sell",
    "bought": "buy", "got": "get", "gave": "give", "took": "take", "ate": "eat", "lost": "lose",
    "ran": "run", "drove": "drive", "won": "win",
}  # fmt: skip
_LENGTH = _pattern(
    r"met(?:er|re)|\d ?[kc]?m\b|\b(?:far|long|tall|high|wide|length|distance|area)\b"
)


@dataclass(frozen=True, slots=True)
class Quantity:
    """A number in a sentence, with the text on each side. `value` is None if it is malformed."""

    value: str | None
    unit: str | None
    before: str
    after: str
    start: int
    end: int


class NumberReader:
    """Reads numbers in one reply to one question."""

    noun = "number"

    def __init__(self, question: str, reply: str) -> None:
        self._question = question[-MAX_PLACE_CHARS:]
        self._language_sample = f"{self._question} {reply[-200:]}"
        parts = sentences(self._question)
        asking = [part for part in parts if "?" in part][-1:] + parts[-1:]
        self._asking = " ".join(asking)

    def read(self, place: str, *, marked: bool) -> Answer | None:
        """The one number that a sentence gives as its answer, or None if there is doubt."""
        chosen = self._choose(place, marked=marked)
        return Answer(chosen.value, chosen.unit) if chosen and chosen.value else None

    def is_on_topic(self, sentence: str) -> bool:
        """Whether a sentence gives its number in the question's terms: `She pays $15`."""
        chosen = self._choose(sentence, marked=False)
        return bool(chosen and self._is_on_topic(chosen))

    def is_off_topic(self, sentence: str) -> bool:
        """Whether it gives the number of something else: `That is a saving of $45`."""
        chosen = self._choose(sentence, marked=False)
        return bool(chosen and self._is_off_topic(chosen))

    def could_answer(self, sentence: str) -> bool:
        """Whether its number is not plainly of another thing, or another person's."""
        chosen = self._choose(sentence, marked=False)
        return bool(chosen and self._could_answer(chosen))

    def _choose(self, place: str, *, marked: bool) -> Quantity | None:
        if len(place) > MAX_PLACE_CHARS:
            return None
        in_digits = with_plain_digits(place, self._language_sample)
        text = _IN_OTHER_UNIT.sub(r"\1 (\3)", with_words_as_digits(in_digits))
        if _DOUBT.search(text):
            return None
        *working, text = _EQUALS.split(self._without_asides(text))
        found = self._quantities(text)
        if not 0 < len(found) <= _MAX_NUMBERS:
            return None
        bold = with_plain_digits(" ; ".join(re.findall(r"\*\*(.+?)\*\*", place)))
        candidates = found
        for prefer in self._preferences(text, found, marked or bool(working), bold, in_digits):
            if len(candidates) > 1:
                candidates = [each for each in candidates if prefer(each)] or candidates
        chosen = candidates[-1]
        on_topic = [each for each in found if self._is_on_topic(each) and not _in_side_clause(each)]
        if on_topic and not working and self._is_off_topic(chosen):
            # In `She pays $5, so three cost $15` the first may be a step, or repeat the question.
            if _CONSEQUENCE.search(text, on_topic[0].end) or self._repeats_value(on_topic[-1]):
                return None
            candidates, chosen = on_topic, on_topic[-1]
        if _has_rival(text, candidates) or _is_part(text, chosen, found):
            return None
        if self._is_in_other_unit(chosen) or (not working and _is_a_reason(chosen)):
            return None
        # The question's own number, chosen over a new one, needs the support of its unit or place.
        is_supported = self._is_asked_for(chosen) or not re.search(r"\w", chosen.before)
        only_repeats = self._repeats_value(chosen) and not all(map(self._repeats_value, found))
        if only_repeats and not is_supported:
            return None
        if _LIMIT.search(chosen.before) and not _ASKS_LIMIT.search(self._asking):
            return None
        return chosen

    def mentions(self, text: str) -> bool:
        """Whether the text holds a number that the question does not."""
        text = with_plain_digits(text[:MAX_PLACE_CHARS], self._language_sample)
        return any(not self._repeats_value(each) for each in self._quantities(text))

    def _preferences(
        self, text: str, found: list[Quantity], marked: bool, bold: str, in_digits: str
    ) -> list[Callable[[Quantity], bool]]:
        """Ways to choose among several numbers, strongest first."""

        bold_values = {each.value for each in self._quantities(bold)}
        digit_values = {each.value for each in self._quantities(in_digits)}

        def opens_marked_answer(each: Quantity) -> bool:  # `#### 36 for the 2 hats`
            if not marked or re.search(r"\w", each.before):
                return False
            if self._repeats_phrase(each) and any(map(self._is_asked_for, found[1:])):
                return False
            if _TOTALLING.search(each.after):
                return False
            return all(_is_detail(other) or _in_side_clause(other) for other in found[1:])

        def is_bold(each: Quantity) -> bool:  # `She reads **45 pages** in 3 days`
            return each.value in bold_values and not self._repeats_value(each)

        def is_the_time_asked_for(each: Quantity) -> bool:  # `After 20 hours it has 9 liters`
            others = [other for other in found if other is not each]
            differ = all(other.unit and not self._is_asked_for(other) for other in others)
            return differ and _is_time(each) and self._is_new_and_asked_for(each)

        def is_in_digits(each: Quantity) -> bool:  # `The two boys have 18`
            return each.value in digit_values or not re.search(r"\w", each.after)

        return [
            opens_marked_answer,
            is_bold,
            is_the_time_asked_for,
            lambda each: not _CONSEQUENCE.search(text, each.end, found[-1].start),  # `9, so 18`
            lambda each: not self._repeats_phrase(each),  # `3 days to pick 54 sacks`
            lambda each: not _in_side_clause(each),  # `She has 3 left after selling 5`
            lambda each: not _is_detail(each) or self._is_new_and_asked_for(each),  # `45 in 3 days`
            lambda each: not self._repeats_value(each),
            self._is_asked_for,  # `She sells 9 eggs and makes $18`
            is_in_digits,
        ]

    def _without_asides(self, text: str) -> str:
        """`18 (that is, 9 × 2)` and `18, because 9 + 9 = 18` as `18`."""
        text = _DENIED.sub("", text)
        first = re.search(r"\d", text)
        if not first:
            return text
        head, tail = text[: first.end()], text[first.end() :]

        def holds_asked_unit(part: str) -> bool:
            return any(map(self._is_asked_for, self._quantities(part)))

        def shorten(aside: re.Match[str]) -> str:
            before = text[: first.end() + aside.start()]
            is_unit = not re.search(r"\d", aside[0])  # `7 (cups)`
            is_operand = before.endswith(tuple("+-*/×÷="))
            is_result = aside[0].lstrip(", ").startswith("which") and self._goes_on(
                before, aside[0]
            )
            # `120 minutes (2 hours)`, where hours were asked for
            converts = _CONVERSION.fullmatch(aside[0]) and holds_asked_unit(aside[0])
            if converts and not holds_asked_unit(before):
                return " = " + aside[0].strip(" (),")
            return aside[0] if is_unit or is_operand or is_result else ""

        return head + _ASIDE.sub(shorten, tail, count=_MAX_NUMBERS)

    def _goes_on(self, before: str, clause: str) -> bool:
        """Whether a `which` clause carries the working on, or only remarks on the answer."""
        numbers = self._quantities(before.rpartition("=")[2])
        if len(numbers) > 1 or re.search("round|which (?:means|would)", clause):
            return True
        if re.match(r"\W*\d", before):
            return False
        return "=" in clause or all(map(self._repeats_value, numbers))

    def _quantities(self, text: str) -> list[Quantity]:
        if _LENGTH.search(self._question):
            text = re.sub(r"(?<=\d)m\b", " m", text)  # elsewhere, 5m may be five million
        if re.search(r"\bbins\b|\b(?:a|the|each|per) bin\b", self._question):
            text = re.sub(r"\bbin\b", "bins", text)  # elsewhere, it is Turkish for a thousand
        found = []
        for number in _NUMBER.finditer(text):
            start, end = number.span()
            word = _UNIT.match(text, end)
            # Between two dollar signs is LaTeX, not money.
            currency = None if text.startswith("$", end) else number["currency"]
            unit = _CURRENCIES[currency] if currency else word and word[1]
            scale = number["scales"].strip(" -")
            if re.fullmatch(SCALE_WORD, scale) and scale_of(scale) in self._asked_scales:
                unit = scale  # `7 dozen`, where dozens are asked for
            before, after = text[max(0, start - 80) : start], text[end : end + 80]
            found.append(Quantity(self._value(number), unit, before, after, start, end))
        return found

    def _value(self, number: re.Match[str]) -> str | None:
        try:
            value = canonical(
                (number["sign"] or "") + (number["late_sign"] or "") + number["digits"]
            )
            for word in re.findall(SCALE_WORD, number["scales"], re.IGNORECASE):
                if scale_of(word) not in self._asked_scales:
                    value = canonical(Fraction(value) * scale_of(word))
        except InvalidInput:
            return None
        return value

    @cached_property
    def _asked_scales(self) -> set[int]:
        return {scale_of(word) for word in _ASKED_SCALE.findall(self._asking)}

    @cached_property
    def _given(self) -> set[tuple[str | None, str]]:
        """Each number in the question, with its unit and without."""
        given = self._quantities(with_words_as_digits(with_plain_digits(self._question)))
        return {(each.value, unit) for each in given for unit in ("", _stem(each.unit))}

    def _repeats_value(self, quantity: Quantity) -> bool:
        return (quantity.value, "") in self._given

    def _repeats_phrase(self, quantity: Quantity) -> bool:
        """An answer may equal one of the question's numbers, so the unit asked for is spared."""
        if not quantity.unit or self._is_asked_for(quantity):
            return False
        return (quantity.value, _stem(quantity.unit)) in self._given

    def _is_asked_for(self, quantity: Quantity) -> bool:
        if asked := _ASKED_UNIT.search(self._asking):
            return _stem(asked[1]) == _stem(quantity.unit)
        if _ASKS_TIME.search(self._asking):
            return _is_time(quantity)
        return quantity.unit in _CURRENCIES.values() and bool(_ASKS_MONEY.search(self._asking))

    def _is_new_and_asked_for(self, quantity: Quantity) -> bool:
        is_new = not self._repeats_value(quantity)
        return is_new and self._is_asked_for(quantity) and not _is_rate(quantity)

    @cached_property
    def _topic(self) -> set[str]:
        """The words with which the question asks, such as `pay`."""
        asking = _ASKING.search(self._asking)
        return set(_roots(asking[0].partition("?")[0])) if asking else set()

    @cached_property
    def _other_names(self) -> set[str]:
        """Where the question asks about someone by name, the other people in it."""
        names = _names_in(self._question)
        return names - self._topic if names & self._topic else set()

    def _is_on_topic(self, quantity: Quantity) -> bool:
        is_named = _subject_of(quantity) in self._topic and not _is_detail(quantity)
        return is_named and self._could_answer(quantity)

    def _could_answer(self, quantity: Quantity) -> bool:
        has_asked_unit = self._is_asked_for(quantity) or quantity.unit is None
        return has_asked_unit and not self._is_aside(quantity)

    def _is_off_topic(self, quantity: Quantity) -> bool:
        if not self._topic or re.search(r"(?i)\b(?:total|altogether|answer)\b", _lead(quantity)):
            return False
        return _subject_of(quantity) not in (None, *self._topic) or self._is_aside(quantity)

    def _is_aside(self, quantity: Quantity) -> bool:
        """`Bo has 3`, `3 fewer than Bo` or `$5 each`, where the question asks for none of them."""
        if _names_in(_lead(quantity)) & self._other_names:
            return True
        if _COMPARES.match(quantity.after):
            return not re.search(r"(?i)\b(?:than|more|fewer|less|difference)\b", self._asking)
        return _is_rate(quantity) and not re.search(r"(?i)\b(?:each|per|an?|every)\b", self._asking)

    def _is_in_other_unit(self, quantity: Quantity) -> bool:
        """`45 minutes` is not the 45 of a question that asks for hours."""
        asked = {_stem(unit) for unit in _ASKED_MEASURE.findall(self._asking)}
        if _ASKS_MONEY.search(self._asking) and not _COINS.search(self._question):
            asked.add("dollar")
        unit = _stem(quantity.unit)
        alike = (set(map(_stem, units.split())) for units in _MEASURES)
        return unit not in asked and any(unit in units and asked & units for units in alike)


def _roots(text: str) -> list[str]:
    """The telling words, cut so that `saves`, `saved` and `saving` are one."""
    words = (word for word in re.findall("[a-z]+", text.lower()) if not _FILLER.fullmatch(word))
    return [re.sub("(?<=...)(?:ings?|e[sd]?|s)$", "", _IRREGULAR.get(w, w)) for w in words]


def _names_in(text: str) -> set[str]:
    return set(_roots(" ".join(re.findall(r"\b[A-Z][a-z]+", text))))


def _lead(quantity: Quantity) -> str:
    """The words before a number, back to the number or the clause before it."""
    return re.split(r"[\d,;=]", quantity.before)[-1]


def _subject_of(quantity: Quantity) -> str | None:
    """The last telling word before a number."""
    return next(reversed(_roots(_lead(quantity))), None)


def _is_rate(quantity: Quantity) -> bool:
    return bool(re.match(r" ?\w* ?(?:each|per|an?|apiece|every)\b", quantity.after))


def _is_a_reason(quantity: Quantity) -> bool:
    """`The box is empty, as she ate all 5` gives a number only in explanation."""
    reason = _REASON.search(quantity.before)
    is_concluded = reason and _TOTALLING.search(quantity.before, reason.start())
    return bool(reason and not is_concluded and not re.search(r"\d", quantity.before))


def _stem(unit: str | None) -> str:
    return (unit or "").lower().removesuffix("s").removesuffix("e")


def _is_time(quantity: Quantity) -> bool:
    return _stem(quantity.unit) in map(_stem, _TIME_UNITS.split())


def _is_detail(quantity: Quantity) -> bool:
    return bool(_PREPOSITION.search(quantity.before))


def _in_side_clause(quantity: Quantity) -> bool:
    clause = _CLAUSE.search(quantity.before)
    return bool(clause and not _MAIN_CLAUSE.search(quantity.before, max(0, clause.start() - 5)))


def _has_rival(text: str, candidates: list[Quantity]) -> bool:
    """Whether another number is listed beside the last: `Al has 5 and Bo has 7`."""
    last = candidates[-1]
    rivals = [each for each in candidates if each.value != last.value]
    between = text[rivals[-1].end : last.start] if rivals else ""
    is_total = _TOTALLING.search(between) or re.match(r" ?\w* (?:in total|altogether)", last.after)
    # In another language, there is no telling which of the two is only a detail.
    is_foreign = re.search(r"[^\W\d]", between) and not _ENGLISH.search(text)
    return bool(_LISTING.search(between) or is_foreign) and not is_total


def _is_part(text: str, chosen: Quantity, found: list[Quantity]) -> bool:
    """Whether the number is only a part of an expression, a range, a list or a denial."""
    if _BOUND_BEFORE.search(chosen.before) or _BOUND_AFTER.match(chosen.after):
        return True
    position = found.index(chosen)
    gaps = []
    if position:
        gaps.append((found[position - 1], text[found[position - 1].end : chosen.start]))
    if position + 1 < len(found):
        gaps.append((found[position + 1], text[chosen.end : found[position + 1].start]))
    return any(_joins(gap, neighbour) for neighbour, gap in gaps)


def _joins(gap: str, neighbour: Quantity) -> bool:
    """In `$45 in 3 days` and `In week 2, 45 came`, the neighbour is only a detail."""
    if gap.strip() in ("in", "of", ",") and (neighbour.unit or _is_detail(neighbour)):
        return gap.strip() == "," and not _is_detail(neighbour)
    return bool(_JOINED.fullmatch(gap))
