"""The part of a model's text that replies to the question, and its sentences.

Every pattern that scans a whole text has bounded repeats, so the time taken is linear.
"""

import re

# No answer is read from a longer passage than this.
MAX_PLACE_CHARS = 2000


class Unreadable(Exception):
    """The text holds no clear answer. The message says why."""


_THOUGHT = "think|thinking|thoughts?|reasoning|reflection|scratchpad|analysis|seed:think"
_REASONING_OPENS = re.compile(
    rf"[<◁](?:{_THOUGHT})[>▷]|\[think(?:ing)?\]|<\|(?:begin_of_thought|start_thinking)\|>"
    r"|<\|channel\|>(?:analysis|commentary)|\A(?-i:analysis(?=[A-Z]))"
    r"|\A(?:thinking\.\.\.\n|here is my thought process:)",
    re.IGNORECASE,
)
_REASONING_CLOSES = re.compile(
    rf"[<\[◁]/(?:{_THOUGHT})[>\]▷]|<\|(?:end_of_thought|end_thinking)\|>"
    r"|<\|channel\|>final(?:<\|message\|>)?|assistantfinal"
    r"|\.\.\.done thinking\.|here is my response:",
    re.IGNORECASE,
)
_END_OF_TURN = re.compile(
    r"<\|(?:im_end|im_start|endoftext|end_of_text|eot_id|end|return|user)\|>|</s>|<end_of_turn>"
    r"|<eos>|\[INST\]|<｜end▁of▁sentence｜>|You are an? (?:helpful |AI )+assistant"
)
_PROGRAM = re.compile(r"```(?:python|py|javascript|js)\n(?:(?!```).){0,5000}+(?:```|\Z)", re.DOTALL)
_QUESTION_HEADING = re.compile(
    r"""(?:^[#*\ ]{0,9}|(?<=[.\d]\ )(?=Q:|Question:))
        (?: (?:(?:New|Next|Another|Follow-up)\ )?
            (?:Q|Question|QUESTION|Problem|Exercise|User|USER|Human|Instruction|Frage|Pregunta|问题)
            (?P<numbered>\ ?\#?\d{1,3})?\*{0,2}(?:\ ?[:：]|$)
          | (?P<input>Text|Review|Sentence|Input|Tweet|Message|Email|Comment|Passage|Premise
                     |Article|Query|Utterance)\*{0,2}:
          | \[Question\] | (?P<options>Options:\ ?$) | The\ following\ are\ multiple\ choice )
      # With no heading, a new problem is a line that comes to a question or sets a task.
      | (?<=\n)(?P<bare>)(?!(?:But|Wait|Hmm|So|Now|Let|However|Is|Did|Does|Would|Do)\b)
        (?=[^\n?=]{15,900}
           (?:\?|[.,]\ {1,2}(?i:find|calculate|determine|compute|how\ (?:many|much)|what)\ ))""",
    re.VERBOSE | re.MULTILINE,
)
_ANSWERED = re.compile(r"answer(?: is|:)[^\n]{0,20}?\w|\\boxed|#### ?[-$\d]|\bA: ", re.IGNORECASE)
_STATED = re.compile(r"answer is|\\boxed|#### ?[-$\d]", re.IGNORECASE)
_BARE_REPLY = re.compile(r"\A(?!Let|Sure|Ok|Here|Sol)\w[^\n:]{0,30}\n+")
_MAX_HEADINGS = 50
_SENTENCE_END = re.compile(
    r"""(?: (?<=[^\s.][.!?]) (?<!\b(?:Mr|Ms|Dr|St|Mt|Jr|vs|Rs)\.) (?<!\bMrs\.)
            # Initials, as in John F. Kennedy and J. K. Rowling
            (?<![A-Z][a-z]{2}\ [A-Z]\.) (?<![A-Z][a-z]{3}\ [A-Z]\.) (?<![A-Z]\.\ [A-Z]\.)
            (?!\ [A-Z]\.\ [A-Z])
          | (?<=[.!?]\*\*) ) \ +(?=[*(]{0,2}[A-Z])
      | (?<=[。！？]) | \n""",
    re.VERBOSE,
)
# A clause that names an answer which is not the model's own.
_DISOWNED = re.compile(
    r"""\( (?:if|without|otherwise|had|ignoring)\b[^()\n]{0,120}?\banswer\ would\b[^()\n]{0,80}\)
      | (?:^|(?<=[.!?]\ )|(?<=[.!?]\*\*\ ))
        # `I gave the wrong answer: it is 5` takes one back, and stays.
        (?: (?:(?!\b(?:I|we|my|that|this|it|is|was)\b)[^.!?\n]){0,60}?
            \b(?:wrong|incorrect|tempting|naive)\ answers?
            (?=\*{0,2}(?::|\ (?:is|are|would)\b))
          | [^.!?\n]{0,60}?
            \b(?:might|tempt\w+\ to|mistake\ is\ to|one\ may|some|many|others|people|students)
            (?:\ \w+ly|\ often|\ would|\ may)?\ (?:think|say|assume|believe|guess)
            (?:\ that)?\ the\ (?:\w+\ )?answer\b
          | (?:had|if(?:\ \w+){1,4}\ (?:were|had))(?<!\bI\ had)(?<!\bwe\ had)\b
            [^.!?\n]{0,120}? \banswer\ would\b )
        (?:(?!,\ but\b|[.!?]\s|;).){0,300}+ [.!?;,]?
        (?:\ but\ (?:that|this|it)(?:\ is|'s)\ (?:wrong|incorrect)\.)?""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_CLOSING_REMARK = re.compile(
    r"\W*+(?:$|(?:I )?hope (?:this|that|it)|(?:please )?let me know|feel free|if you (?:have|need)"
    r"|would you like|do you (?:want|need|have)|is there anything|thank|good luck|note\b"
    r"|had (?:he|she|they|it)\b|(?:check|verification|confidence)\W{0,2}:|to (?:verify|check)\b"
    r"|</?\w+>\W*$|(?:this|that)(?: is|'s) (?:the|my|our) (?:final )?answer\W*$)",
    re.IGNORECASE,
)


def reply_in(output: str, question: str) -> str:
    """The output without its reasoning, programs, disowned answers, and any new question."""
    text = _without_reasoning(output.replace("\r\n", "\n").strip())
    turns = (turn for turn in _END_OF_TURN.split(text) if turn.strip())
    text = _before_new_question(_PROGRAM.sub("", next(turns, "")), question).strip()
    text = _DISOWNED.sub("", _without_broken_repeat(text)).strip()
    if not text:
        raise Unreadable("the output is empty" if not output.strip() else "the output has no reply")
    return text


def sentences(text: str) -> list[str]:
    """The sentences and lines that hold more than markup."""
    return [part for part in _SENTENCE_END.split(text) if part.strip(" \t*_:：$\\[]()`#-")]


def closing_sentences(text: str) -> list[str]:
    """The sentences near the end, without remarks such as `I hope this helps`."""
    parts = sentences(text[-4 * MAX_PLACE_CHARS :])
    return [part for part in parts if not _CLOSING_REMARK.match(part)]


def _without_reasoning(text: str) -> str:
    """What follows the last block of reasoning, or else what comes before the first."""
    *before, after = _REASONING_CLOSES.split(text)
    if _REASONING_OPENS.search(after):
        raise Unreadable("the output ends inside its reasoning")
    if _END_OF_TURN.sub("", after).strip() or not before:
        return after
    opening = _REASONING_OPENS.search(before[0])
    return before[0][: opening.start()] if opening else ""


def _without_broken_repeat(text: str) -> str:
    """A model that repeats `The answer is 120.` until its limit may stop at `The answer is 12`."""
    *earlier, last = map(str.strip, _SENTENCE_END.split(text[-MAX_PLACE_CHARS:]))
    repeats = [part for part in earlier if part.startswith(last) and part != last]
    return text.removesuffix(last).strip() if len(repeats) > len(set(repeats)) else text


def _before_new_question(text: str, question: str) -> str:
    answered = _ANSWERED.search(text)
    stated = _STATED.search(text)
    bare_reply = _BARE_REPLY.match(text)
    content = (answered, bare_reply, re.search(r"\d", text))
    start = min((found.start() for found in content if found), default=len(text))
    for count, heading in enumerate(_QUESTION_HEADING.finditer(text, start + 1)):
        if count > _MAX_HEADINGS:
            break
        asked = text[heading.end() : heading.end() + 600].strip(" *\n").partition("\n")[0]
        follows_answer = answered is not None and answered.end() <= heading.start()
        follows_statement = stated is not None and stated.end() <= heading.start()
        if heading["options"]:
            is_new = follows_statement
        elif heading["input"]:
            may_be_new = follows_answer or (bare_reply and bare_reply.end() == heading.start())
            is_new = bool(may_be_new) and asked.strip('"“”') not in question
        elif heading["bare"] is not None:
            opens_paragraph = text.endswith("\n\n", 0, heading.start())
            may_be_new = follows_statement or (follows_answer and opens_paragraph)
            is_new = may_be_new and _is_another_problem(asked, question)
        elif follows_statement and not heading["numbered"]:
            is_new = True
        elif bare_reply and bare_reply.end() == heading.start() and not heading["numbered"]:
            is_new = asked not in question
        else:
            tells_a_story = follows_answer and len(sentences(asked)) > 1
            is_new = tells_a_story or _is_another_problem(asked, question)
        if is_new:
            return text[: heading.start()]
    return text


def _is_another_problem(asked: str, question: str) -> bool:
    """A restatement or a step keeps to the question's own numbers and most of its words."""
    words, own_words = (set(re.findall(r"\w{4,}|\d+", text.lower())) for text in (asked, question))
    new_words = words - own_words
    return any(word.isdigit() for word in new_words) or len(new_words) > len(words) / 2
