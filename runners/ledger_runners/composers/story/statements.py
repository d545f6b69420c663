"""Clauses to facts: each quantity with its holder, its qualifiers and what it is a rate of."""

from ledger_runners.composers.arithmetic.terms import Term, constant
from ledger_runners.composers.language.clauses import Clause
from ledger_runners.composers.language.lexicon import FACTORS, VERB_FORMS, VERB_KINDS, is_plural
from ledger_runners.composers.language.nouns import Noun
from ledger_runners.composers.language.phrases import Phrase, Verb, Word
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story.facts import (
    DATE_SLOTS,
    NOTHING,
    THEY,
    TIME_SLOTS,
    Fact,
    Tag,
    Thing,
    is_hard,
)
from ledger_runners.composers.story.frames import Frame, frame_of, is_time
from ledger_runners.composers.story.lists import is_label, is_recipient, segments_of, share_trailing
from ledger_runners.composers.story.qualifiers import Qualifiers, reference_of
from ledger_runners.composers.story.quantities import (
    Quantities,
    is_content,
    is_per,
    is_rate_of,
    read_floating_each,
)
from ledger_runners.composers.story.referents import Referents

_COUNTING = frozenset(["gain", "make", "loss", "consume", "give", "take", "unknown"])


class Statements:
    """Reads clauses in order. `facts` grows; `scenery` keeps the clauses that count nothing."""

    def __init__(self, referents: Referents) -> None:
        self.referents = referents
        self.quantities = Quantities(referents)
        self.facts: list[Fact] = []
        self.scenery: list[Fact] = []
        self.asked: list[Noun] = []
        self.order = 0
        self.clutter = 0
        self._previous: Fact | None = None  # the clause before, in this sentence

    def read(self, clause: Clause, antecedent: Noun | None, is_first: bool) -> Fact:
        """Add the clause's facts, and return what they share."""
        frame = frame_of(clause)
        self.order += 1
        self.referents.is_asking = clause.is_question
        previous = None if is_first else self._previous
        base = Fact(Term("unknown"), NOTHING, frame.verb, frame.kind, frame.cue, frame.tense)
        base.order, base.marks = self.order, frame.marks
        if clause.joiners == ["and"] and previous:
            base.marks.add("joined")
        if clause.lead:
            base.marks.add(f"lead-{clause.lead}")
        if not frame.subjects and antecedent:
            base.who = (self.quantities.item(antecedent),)
            base.marks.add("relative")
            if clause.lead == "who" and not base.who[0].is_person and antecedent.is_quantity:
                raise Refusal("cannot tell whom 'who' means")
            if antecedent.is_name:
                self.referents.subject([antecedent], True)
            base.unit_of = base.who[0] if not antecedent.is_name else None
        if self._restates(frame, antecedent):
            model = self.facts[-1]
            base.who, base.verb, base.kind = model.who, model.verb, model.kind
            base.tags, base.unit_of, frame.subjects = model.tags[:], None, []
            base.marks.add("restated")
        counted = self._read_subjects(frame, base, previous, is_first)
        if previous and not any(isinstance(p, Noun) and is_time(p) for p in clause.phrases):
            base.tags += [tag for tag in previous.tags if tag.slot in DATE_SLOTS]
        receiver = base.who[0] if len(base.who) == 1 and base.who[0].is_person else None
        dated = len(base.tags)
        opening = self._read_segment(frame.front, base, [], is_opening=True)
        for fact in counted:  # made before "on Friday," was read
            fact.tags += [tag for tag in base.tags[dated:] if tag.slot in TIME_SLOTS]
        if base.per and any(isinstance(p, Noun) and is_per(p) for p in frame.front):
            base.marks.add("opening-per")
        self._read_asides(clause, base)
        segments = [self._read_segment(part, base, counted) for part in segments_of(frame.rest)]
        found = [fact for segment in segments for fact in segment]
        share_trailing(segments, len(base.tags))
        if any(fact.role == "object" and not fact.is_vague for fact in found if is_hard(fact)):
            self._demote(counted, base)
        elif counted:
            found = self._describe_subjects(counted, frame, base, found)
        if any("self" in fact.marks for fact in (base, *found)):
            for fact in found:
                fact.marks.add("self")
        for fact in opening:
            if fact.prep in ("from", "of") and counted:  # "out of 35 pupils, 19 are girls"
                fact.role = "object"
                fact.marks.add("whole")
        found = [*opening, *counted, *found]
        self._attach_comparison(clause, found, base)
        for fact in found:
            fact.receiver = receiver
        for fact in opening + counted:
            fact.siblings = found
        for fact in found:
            if opening or counted:
                fact.siblings = found
        self.facts += sorted(found, key=lambda fact: "whole" not in fact.marks)
        if frame.kind == "scale":
            self._read_scaling(base, found)
        elif not any(map(is_hard, found)):
            self.scenery.append(self._read_plainly(frame, base))
        self._note_clutter(clause, frame, found)
        is_each = "subject-each" in base.marks or any(
            n.det == "each" and n.of and n.of.pronoun for n in frame.subjects
        )
        if is_each and any(f.per and f.per.family for f in found):
            raise Refusal("no construction reads a rate of two things at once")
        if base.per and any(map(is_hard, found)) and not any(fact.per for fact in found):
            if not all("equally" in fact.marks and fact.role == "aside" for fact in found):
                raise Refusal("cannot tell what 'each' belongs to")
            base.per = None  # "the same number on each of 4 plates"
        if (
            previous
            and "opening-per" in previous.marks
            and not base.per
            and any(map(is_hard, found))
        ):
            raise Refusal("cannot tell how far 'each' reaches")
        if "relative" not in base.marks or previous is None:
            self._previous = base
        return base

    def _note_clutter(self, clause: Clause, frame: Frame, found: list[Fact]) -> None:
        """Count what was carried along as bare words, with no grasp of its meaning."""
        if not any(map(is_hard, self.facts[-8:])) and len(self.facts) < 8:
            return  # the scene is still being set
        self.clutter += bool(clause.asides) + (frame.kind == "unknown")
        self.clutter += sum(isinstance(p, Verb) for p in (*frame.front, *frame.rest))
        self.clutter += bool(frame.marks & {"wish", "not"}) + (not any(map(is_hard, found)))

    def _restates(self, frame: Frame, antecedent: Noun | None) -> bool:
        """ "Mia has 9, which is 4 more than Tom" compares Mia's 9."""
        is_that = any(noun.det == "the" and not noun.words for noun in frame.subjects)
        is_which = not frame.subjects and antecedent is not None and antecedent.is_quantity
        is_compared = any(isinstance(phrase, Noun) and phrase.compared for phrase in frame.rest)
        return frame.verb == "be" and is_compared and bool(self.facts) and (is_that or is_which)

    def _read_scaling(self, base: Fact, found: list[Fact]) -> None:
        """ "She doubles her stamps" """
        if len(found) != 1 or "bare" not in found[0].marks or base.per or len(found[0].tags) > 1:
            raise Refusal(f"no construction reads '{base.cue}' here")
        found[0].amount = constant(FACTORS[base.verb.partition("_")[0]])
        found[0].marks -= {"bare", "vague"}

    def _read_subjects(
        self, frame: Frame, base: Fact, previous: Fact | None, is_first: bool
    ) -> list[Fact]:
        if not frame.subjects:
            if "all" in base.marks and self.referents.is_asking:
                base.who = (THEY,)  # "how many do both have"
            if not base.who and "there" not in base.marks:
                base.who = previous.who if previous else self.referents.last
            if previous and "there" not in base.marks:
                base.marks |= previous.marks & {"wish", "can", "would", "subject-each"}
                if previous.who == base.who:
                    base.per, base.per_size = previous.per, previous.per_size
            return []
        counted = []
        for noun in frame.subjects:
            if is_per(noun) and noun.det == "each":
                if len(frame.subjects) > 1:
                    raise Refusal("a counted subject is listed with another")
                counted += self._read_per(noun, base, base)
                base.who = (base.per or NOTHING,)
                return counted
        first = frame.subjects[0]
        if (
            first.number
            and first.number.value > 1
            and frame.cue in VERB_FORMS
            and first.words
            and VERB_FORMS[frame.cue].form == "s"
            and frame.kind not in ("have", "measure")
        ):
            raise Refusal(f"cannot find the subject of '{frame.cue}'")
        has_object = any(isinstance(p, Noun) and p.number and not p.prep for p in frame.rest)
        has_object |= self.referents.is_asking and frame.verb == "cost"
        has_object |= frame.verb == "sell" and "passive" not in frame.marks
        for noun in frame.subjects:
            if noun.number and noun.number.text == "one" and has_object:
                self.quantities.given(noun.number, noun).op = "constant"
                noun.number, noun.det, noun.words = None, "a", ["one", *noun.words]
                noun.of = None if not noun.words[1:] else noun.of
            if (
                noun.is_quantity
                or noun.det == "some"
                or noun.is_rest
                or (noun.det in ("a", "another") and not has_object and frame.kind != "have")
            ):
                counted += self._count(noun, base, "subject")
        plain = [noun for noun in frame.subjects if not (noun.is_quantity or noun.is_rest)]
        plain = [noun for noun in plain if noun.det != "some"]
        if plain:
            base.who = self.referents.subject(plain, is_first)
            if any(map(is_hard, counted)):
                raise Refusal("a counted subject is listed with another")
            if plain[0].det in ("both", "all"):
                base.marks.add("all")
            if plain[0].det == "a":
                base.unit_of = base.who[0]._replace(mods=base.who[0].mods - {"one"})
            if plain[0].words and not plain[0].is_name and is_plural(plain[0].words[-1]):
                base.marks.add("plural")
                if not (plain[0].det or plain[0].owner or base.who[0].is_person):
                    base.marks.add("kind-of-thing")
        if "subject-each" in base.marks:
            self._read_subject_each(base, counted)
        return counted

    def _read_subject_each(self, base: Fact, counted: list[Fact]) -> None:
        if len(base.who) > 1:
            base.marks.add("each-of-them")
        elif counted:
            base.per = counted[0].item
        else:
            base.per = NOTHING if base.who in ((THEY,), ()) else base.who[0]

    def _count(self, noun: Noun, base: Fact, role: str) -> list[Fact]:
        def new(amount: Term, item: Thing) -> Fact:
            return Fact(
                amount, item, base.verb, base.kind, base.cue, base.tense, role, base.order,
                base.who, base.to, base.source, base.place, base.tags[:], set(base.marks),
                None, None, base.unit_of, prep=noun.prep,
            )  # fmt: skip

        if noun.asked:
            self.asked.append(noun)
        found = self.quantities.facts(noun, new)
        if noun.extent:
            found[0].tags.append(Tag("extent", frozenset([noun.extent])))
        is_priced = (base.verb, noun.prep, found[0].item.family) == ("sell", "for", "money")
        if base.per and (role == "object" or is_priced) and not found[0].per:
            found[0].per, found[0].per_size = base.per, base.per_size
        return found

    def _read_per(self, noun: Noun, rate: Fact, base: Fact) -> list[Fact]:
        """Make `rate` a rate of this noun. "Each of the 3 boxes" also counts them."""
        whole = noun.of if noun.of and not noun.words else noun
        per = NOTHING if whole.pronoun else self.quantities.item(whole)
        if per.head and per.head == rate.item.head and not noun.number:
            return []  # "8 boxes, with the same number in each box"
        if rate.per and rate.per != per and per.head and (rate.per.head or per.family):
            raise Refusal("no construction reads a rate of two things at once")
        rate.per = per if per.head or not rate.per else rate.per
        if noun.number:
            rate.per_size = self.quantities.given(noun.number, noun)
        elif whole.number or whole.size or (whole.of and whole.of.is_quantity):
            return self._count(whole, base, "aside")
        return []

    def _read_segment(
        self, phrases: list[Phrase], base: Fact, counted: list[Fact], is_opening: bool = False
    ) -> list[Fact]:
        """One stretch between "and"s. The opening words of a clause qualify all of it."""
        found: list[Fact] = []
        if not phrases:
            return found
        latest: Fact | None = None
        shared = Qualifiers(self.referents, base)
        has_object = False
        pending: Fact | None = None  # holds an "each box" that came before its quantity
        for at, phrase in enumerate(phrases):
            if isinstance(phrase, Word) and phrase.text == "each":
                if latest and is_content(phrases[at + 1 : at + 2]):
                    pending = Fact(base.amount, NOTHING, per=latest.item)
                else:
                    read_floating_each(latest, found, shared.plural, base)
            elif not isinstance(phrase, Noun):
                shared.read(phrase)
            elif is_rate_of(phrase, latest, phrases[at - 1]):
                rate = latest or (base if is_opening or counted else None)
                rate = rate or (pending := pending or Fact(base.amount, NOTHING))
                if rate.role == "aside" and rate.per and len(found) > 1:
                    rate = found[0] if phrase.words and phrase.words[-1] != rate.per.head else rate
                found += self._read_per(phrase, rate, base)
            elif self._is_counted(phrase, phrases[at + 1 : at + 2], base, has_object, shared):
                if at and is_label(phrases[at - 1], phrase):
                    raise Refusal("a number may be a name, and count nothing")
                is_object = not (phrase.prep or has_object or is_opening or shared.verb)
                if is_object and is_recipient(phrase, phrases[at + 1 : at + 2]):
                    is_object, phrase.prep = False, "to"
                new = self._count(phrase, base, "object" if is_object else "aside")
                has_object |= is_object
                if shared.verb and not phrase.prep:
                    new[0].prep = shared.verb
                if not is_object or not is_hard(new[0]):
                    shared.read(phrase, is_counted=is_hard(new[0]))
                if is_hard(new[0]) or not latest:
                    latest = new[-1] if new[-1].per and "static" in new[-1].marks else new[0]
                    latest = new[0] if "asked" in new[0].marks else latest
                if pending and is_hard(new[0]):
                    new[0].per, new[0].per_size, pending = pending.per, pending.per_size, None
                found += new
            else:
                shared.read(phrase)
        if pending:
            base.per, base.per_size = pending.per, pending.per_size
        shared.apply([base] if is_opening else found or [base])
        if not is_opening and counted:
            shared.apply(counted)
        for fact in found:
            fact.siblings = found
        return found

    def _is_counted(
        self, noun: Noun, following: list[Phrase], base: Fact, has_object: bool, shared: Qualifiers
    ) -> bool:
        has_object |= self.referents.is_asking and noun.prep in ("in", "on")
        if noun.number and noun.number.text == "one" and (noun.prep or shared.verb) and has_object:
            self.quantities.given(noun.number, noun).op = "constant"
            noun.number, noun.det, noun.words = None, "a", ["one", *noun.words]
        if noun.is_quantity or noun.is_rest:
            return True
        if noun.det == "both" and noun.prep and not self.referents.is_asking:
            raise Refusal("no construction reads 'both' here")
        if noun.prep or has_object or shared.verb or noun.is_name or is_time(noun):
            return False
        if (
            following
            and isinstance(following[0], Noun)
            and not following[0].prep
            and (following[0].is_quantity or following[0].det in ("some", "a"))
        ):
            return False
        if noun.det in ("a", "another", "some", "all", "both"):
            return True
        is_things = noun.pronoun == "them" or bool(noun.words and is_plural(noun.words[-1]))
        is_things |= noun.words[-1:] == ["money"] or noun.words[-1:] == ["amount"]
        return base.kind == "scale" or (is_things and base.kind in _COUNTING)

    def _read_asides(self, clause: Clause, base: Fact) -> None:
        if not clause.asides:
            return
        aside = Qualifiers(self.referents, base)
        for phrase in clause.asides:
            aside.read(phrase)
        if "not" in aside.marks or "each" in aside.marks:
            raise Refusal("no construction reads a relative clause with 'not' or 'each'")
        base.marks |= aside.marks & {"equally"} | ({"of-rest"} if "left" in aside.marks else set())
        words = frozenset(word for tag in aside.tags for word in tag.words)
        if any(VERB_KINDS.get(word) in ("loss", "give", "consume") for word in words):
            base.marks.add("passed-on")  # "buys 3 pens that she gives to Tom"
        base.tags.append(Tag("aside", words))

    def _demote(self, counted: list[Fact], base: Fact) -> None:
        """In "3 boys ate 12 buns" the boys act, and their number is an aside."""
        for fact in counted:
            fact.role = "aside"
            fact.marks.add("agent")

    def _describe_subjects(
        self, counted: list[Fact], frame: Frame, base: Fact, found: list[Fact]
    ) -> list[Fact]:
        """In "3 girls bought a hat" the hat only describes the girls."""
        if not any(map(is_hard, counted)) and not any("bare" not in f.marks for f in counted):
            return found
        for fact in counted:
            if fact.role == "subject":
                fact.per, fact.per_size = fact.per or base.per, fact.per_size or base.per_size
                if "soft" in fact.marks and not any(map(is_hard, found)):
                    fact.who = ()
        if not any(map(is_hard, counted)):
            return found
        return [fact for fact in found if is_hard(fact)]

    def _attach_comparison(self, clause: Clause, found: list[Fact], base: Fact) -> None:
        if not clause.than:
            return
        compared = [fact for fact in found if fact.compared]
        if not compared or len({fact.item.head for fact in compared}) < len(compared):
            raise Refusal("cannot tell what 'than' compares")
        for fact in compared:
            fact.than = reference_of(clause.than, self.referents, base)
            fact.place = fact.place or fact.than.place

    def _read_plainly(self, frame: Frame, base: Fact) -> Fact:
        nouns = [phrase for phrase in frame.rest if isinstance(phrase, Noun)]
        base.marks |= {p.text for p in frame.rest if isinstance(p, Word) and p.kind == "mark"}
        if any(noun.pronoun in ("them", "it") and not noun.prep for noun in nouns):
            base.marks.add("about-them")
        if any(noun.det == "some" for noun in nouns):
            base.marks.add("any")
        return base
