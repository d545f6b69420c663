"""Sentences to a story: the facts in order of time, with left-out items put back."""

from itertools import dropwhile, pairwise

from ledger_runners.composers.arithmetic.terms import Term
from ledger_runners.composers.language.clauses import Clause, clauses_of
from ledger_runners.composers.language.lexicon import (
    COMPARATIVES,
    FACTORS,
    WORDS,
    is_plural,
    noun_key,
)
from ledger_runners.composers.language.nouns import FUNCTION_WORDS, Noun
from ledger_runners.composers.language.tokens import Token, is_setting
from ledger_runners.composers.refusal import Refusal
from ledger_runners.composers.story import ellipsis, motion
from ledger_runners.composers.story.facts import DATE_SLOTS, Fact, Story, is_hard
from ledger_runners.composers.story.referents import Referents, word_key
from ledger_runners.composers.story.statements import Statements

_CHANGING = frozenset(["gain", "loss", "consume", "give", "take", "unknown", "leave"])
_COUNTING_WORDS = WORDS["weighty"].union(
    FACTORS, COMPARATIVES, ["each", "every", "per", "equally", "as", "some"]
)
_WORKING_WORDS = FUNCTION_WORDS.union(
    ["many", "much", "money", "times", "rest", "another", "any", "long", "far", *COMPARATIVES]
)


def story_of(sentences: list[list[Token]], referents: Referents) -> Story:
    statements = Statements(referents)
    words = (token.text for sentence in sentences for token in sentence if token.kind == "name")
    referents.first_name = next(words, "")
    anchor: Fact | None = None
    scene: set[str] = set()
    told_on = list(dropwhile(is_setting, sentences))
    for number, sentence in enumerate(sentences):
        told = _outside_question([token.text for token in sentence])
        scene.update(told, map(word_key, told))
        try:
            clauses = _in_order_of_time(clauses_of(sentence))
        except Refusal:
            if number >= len(sentences) - len(told_on) or _COUNTING_WORDS.intersection(told):
                raise
            continue  # it only sets the scene
        if not clauses and number >= len(sentences) - len(told_on) and len(sentence) > 2:
            raise Refusal("a sentence among the numbers has no verb that is known")
        is_asking = False
        for at, clause in enumerate(clauses):
            antecedent = _antecedent(clauses[at - 1]) if clause.lead in WORDS["relative"] else None
            shared = statements.read(clause, antecedent if at else None, at == 0)
            if is_asking and "greedy" in shared.marks:
                pass
            elif is_asking and clause.lead in ("before", "after", "when", "once"):
                if anchor:
                    raise Refusal("the question names two moments")
                anchor = shared
            elif is_asking and not clause.has_quantity and clause.lead != "if":
                raise Refusal("the question has a second part")
            if is_asking:
                for fact in statements.facts:
                    if fact.order == shared.order:
                        fact.marks.add("in-question")
            is_asking |= clause.is_question
        if not is_asking and _supposes(clauses):
            raise Refusal("cannot tell whether what follows 'if' has happened")
    asked = [fact for fact in statements.facts if "asked" in fact.marks]
    if len(asked) != 1:
        raise Refusal("the problem must ask one 'how many' or 'how much' question")
    question, noun = asked[0], statements.asked[0]
    numbers = _numbers(sentences, statements)
    facts = [fact for fact in statements.facts if fact is not question]
    for fact in facts[:]:
        if fact.order == question.order and "rest" in fact.marks:
            question.marks.add("of-rest")
            facts.remove(fact)
        elif fact.order == question.order:
            fact.marks.add("in-question")
            fact.role = "aside"
    story = Story(facts, question, [], scene, numbers, anchor=anchor, group=referents.group)
    story.clutter, story.length = statements.clutter, sum(map(len, sentences))
    if anchor:
        story.facts = [f for f in facts if f.order != anchor.order or not f.is_vague]
        anchor.tags += [tag for f in facts if f.order == anchor.order for tag in f.tags]
    story.noun = noun.words[0] if len(noun.words) == 1 and not (noun.of or noun.listed) else ""
    story.items = [statements.quantities.item(other) for other in noun.listed]
    if story.noun and not is_plural(story.noun):
        story.noun = ""
    if {"full", "complete", "whole"}.intersection(noun.words):
        question.marks.add("whole-only")
    _read_summary(story)
    _share_times(story.facts)
    ellipsis.complete(story, noun, statements.quantities.pieces)
    for fact in (*story.facts, question, *([anchor] if anchor else [])):
        motion.orient(fact)
    sharing = (*statements.scenery, *story.facts)
    story.sharer = next((f for f in sharing if _is_sharing(f) and f.who), None)
    _check_scenery(story, [fact for fact in statements.scenery if fact is not anchor])
    story.setting = story.length - sum(map(len, told_on))
    story.stray = _stray_words(story, noun, told_on)
    return story


def _read_summary(story: Story) -> None:
    """The 2 of "in the two days" only says that both of the counts told are meant."""
    posed = [fact for fact in story.facts if "in-question" in fact.marks]
    if len(posed) != 1 or "definite" not in posed[0].marks or story.question.per:
        return
    rates = [fact for fact in story.facts if fact.per and fact.per.head != posed[0].item.head]
    told = [f for f in story.facts if is_hard(f) and f is not posed[0] and f not in rates[:1]]
    is_plain = not any(fact.per or fact.stated or fact.is_vague for fact in (*told, posed[0]))
    is_plain &= all(fact.item.head != posed[0].item.head for fact in told)
    if is_plain and posed[0].amount.value == len(told) == len({(f.who, *f.tags) for f in told}):
        story.facts.remove(posed[0])
        story.numbers.remove(posed[0].amount)
        story.question.marks |= {"total", "all-told"}


def _share_times(facts: list[Fact]) -> None:
    """In "5 pupils swam and 3 pupils ran in the morning", the time covers both."""
    for first, second in pairwise(facts):
        is_pair = first.role == second.role == "subject" and "joined" in second.marks
        if is_pair and first.verb != second.verb and not first.tags and "then" not in second.marks:
            first.tags += [tag for tag in second.tags if tag.slot in DATE_SLOTS]


def _in_order_of_time(clauses: list[Clause]) -> list[Clause]:
    """ "He had 3 after he ate 2" tells the eating last. A gerund borrows its subject."""
    if len(clauses) < 2:
        return clauses
    for at, clause in enumerate(clauses):
        if not clause.is_finite and at + 1 < len(clauses) and at == 0:
            main = clauses[1].phrases[: clauses[1].verb_at]
            subject = [p for p in main if isinstance(p, Noun) and not p.prep and not p.is_quantity]
            clause.phrases[:0] = subject[-1:]
    if any(clause.is_question for clause in clauses):
        return clauses
    for at in range(1, len(clauses)):
        earlier, later = clauses[at - 1], clauses[at]
        if later.lead in ("after", "since", "because") or (at == 1 and earlier.lead == "before"):
            later.joiners.append("precedes")
    return clauses


def _supposes(clauses: list[Clause]) -> bool:
    """An "if" whose consequence is a statement, and not the question."""
    leads = [clause.lead for clause in clauses]
    return "if" in leads and any(
        clause.asides or (clause.lead in ("", "that") and "and" not in clause.joiners)
        for clause in clauses
    )


def _antecedent(clause: Clause) -> Noun | None:
    last = clause.phrases[-1]
    return last if isinstance(last, Noun) and not last.pronoun else None


def _numbers(sentences: list[list[Token]], statements: Statements) -> list[Term]:
    givens = statements.quantities.givens
    for token in (token for sentence in sentences for token in sentence):
        if token.kind not in ("word", "name") and token not in givens:
            raise Refusal(f"cannot tell what '{token.text}' counts")
    return [term for term in givens.values() if term.op == "given"]


def _check_scenery(story: Story, scenery: list[Fact]) -> None:
    """A clause with no number may still change a count, and then nothing can be trusted."""
    first = min((fact.order for fact in story.facts if not fact.is_vague), default=0)
    for clause in scenery:
        if "greedy" in clause.marks:
            story.question.marks |= {"shared-out", "greedy", "can"}
            continue
        if "equally" in clause.marks or clause.kind == "divide":
            story.question.marks.add("shared-out")
            if "equally" in clause.marks:
                story.question.marks.add("needs-division")
        if clause.order < first:
            continue
        is_sharing = _is_sharing(clause)
        if not is_sharing and (clause.per or any(tag.slot == "span" for tag in clause.tags)):
            raise Refusal("something is done each time, with no number given")
        if not is_sharing:
            story.doubts.add("unread-clause")
            story.unnumbered.append(clause)
        elif clause.verb in ("split", "share") and story.question.item.family == "money":
            story.question.marks.add("needs-division")
        if "not" in clause.marks and ("any" not in clause.marks or "lead-if" in clause.marks):
            raise Refusal("no construction reads a negation with no number")
        if clause.kind in ("scale", "rise", "sink") or "again" in clause.marks:
            raise Refusal(f"no construction reads '{clause.cue}' here")
        if "about-them" in clause.marks and clause.kind in _CHANGING:
            story.question.marks.add("things-moved")
        if clause.verb in ("do", "do_back", "return", "go_back", "come_back"):
            raise Refusal(f"'{clause.cue}' may repeat or undo something")


def _outside_question(words: list[str]) -> list[str]:
    if "how" not in words:
        return words
    start = words.index("how")
    return words[:start] + (words[words.index("if", start) :] if "if" in words[start:] else [])


def _is_sharing(clause: Fact) -> bool:
    return clause.kind == "divide" or "equally" in clause.marks


def _stray_words(story: Story, asked: Noun, sentences: list[list[Token]]) -> set[str]:
    """The words that name no item, holder, verb or day."""
    placed = {*story.purchases, *asked.words}
    for fact in (*story.facts, story.question):
        placed |= {fact.cue, fact.amount.noun, *fact.verb.split("_"), *fact.item.mods}
        placed.update(word for tag in fact.tags if tag.slot == "extent" for word in tag.words)
        things = (fact.item, fact.per, fact.to, fact.source, *fact.who)
        placed.update(thing.head for thing in things if thing)
    words = {token.text for tokens in sentences for token in tokens if token.kind == "word"}
    words = {
        word for word in words - _WORKING_WORDS - placed if noun_key(word) not in WORDS["time"]
    }
    return {word for word in words if placed.isdisjoint((noun_key(word), word_key(word)))}
