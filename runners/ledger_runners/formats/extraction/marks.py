"""The ways in which a model marks its answer: a JSON field, a box, a tag or a phrase."""

import json
import re
from collections import deque
from dataclasses import dataclass

from ledger_runners.formats.extraction.reply import MAX_PLACE_CHARS, Unreadable

_MAX_MARKS = 20
_ANSWER_ELSEWHERE = (
    "antwort|réponse|respuesta|resposta|risposta|antwoord|ответ|jawaban(?:nya)?|đáp\\ án|उत्तर"
    "|الإجابة|الجواب"
)
_IS_ELSEWHERE = "ist|lautet|est|es|é|è|is|adalah|là|هي|هو"
_MARK = re.compile(
    rf"""(?P<box>\\(?:boxed|fbox)\ ?\{{?|<\|begin_of_box\|>)
      | (?P<tag><(?:final_)?answer>|\[answer\])
      | (?P<phrase>
          \b(?:answer|(?:correct|best|right|closest|final)\ (?:option|choice))
            (?:\ choice|\ here|\ (?:to|for)\ (?:the|this|your)\ \w{{1,20}})?[*_"\ ]{{0,5}}
            \b(?:is|was|(?:would|will|should|must|(?:seems|appears)\ to)\ be)\b[*]{{0,2}}:?
        | \b(?:final\ answer|(?:correct|best)\ (?:answer|option|choice))[*_"\ ]{{0,5}}[:=：]
        | ^[\#*\ ]{{0,9}}final\ answer[*\ ]{{0,5}}$
        | \b(?:{_ANSWER_ELSEWHERE})(?:\ final[e]?|\ correct[ae])?[*\ ]{{0,3}}
            (?:(?:{_IS_ELSEWHERE})\b\ ?:?|:)
        | (?:答案|答え|정답|답)[*\ ]{{0,3}}(?:[是为為は은][:：]?|[:：]) | 答[:：] )
      | (?P<heading>(?<!to\ find\ the\ )\banswer[*_"\ ]{{0,5}}[:：]
        | \b(?-i:Answer|ANSWER)\ ?= | ^[\#*\ ]{{0,9}}answer[*\ ]{{0,5}}$ | ^A:)
      # Four hashes also open a Markdown heading, such as `#### 1. Count` or `#### Step 2`.
      | (?P<hashes>(?<!\#)\#{{4}}(?!\#)
            (?=[^\n]{{0,200}}+\Z|\ ?(?-i:[a-z])|[^\w\n]{{0,9}}\d(?![.)]\ +\S)))""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
# `The answer is correct` talks about an answer, and gives none.
_COMMENT = re.compile(
    r" ?(?:(?:indeed|also|therefore) )?(?:correct|right|reasonable|consistent|valid|plausible"
    r"|verified|confirmed|(?:found|obtained|calculated) by"
    r"|based on|supported|expressed|given in|in (?:the|dollars)"
    r"|an? (?:integer|whole))\b(?![^\n.]{0,20}[:=])",
    re.IGNORECASE,
)
# The names of the field that holds the answer, best first.
_JSON_KEYS = (
    *("finalanswer", "answer", "label", "choice", "prediction", "result", "value"),
    *("sentiment", "intent", "verdict", "classification", "class", "category"),
)
_JSON_FIELD = re.compile(
    rf"""(?:^|[{{,])\s{{0,40}}
        ["'](?P<key>final[_ ]answer|{"|".join(_JSON_KEYS)})["']
        \s{{0,9}}:\s{{0,40}}""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE | re.ASCII,
)
_JSON_VALUE = re.compile(
    r"""(?P<quoted>"(?:[^"\\]|\\.)*+")|'(?P<single>[^']*)'|\[(?P<listed>[^\]]*)\]
      | (?P<bare>(?:[^,}\n"'{]|,(?=\d))++)(?=[,}\n])""",
    re.VERBOSE | re.DOTALL,
)


@dataclass(frozen=True, slots=True)
class Mark:
    """A marker in a reply. `style` is box, tag, phrase, heading or hashes."""

    style: str
    start: int
    end: int


def last_marks(reply: str) -> list[Mark]:
    """The last few markers, in order."""
    found = (mark for mark in _MARK.finditer(reply) if not _COMMENT.match(reply, mark.end()))
    return [Mark(str(mark.lastgroup), *mark.span()) for mark in deque(found, _MAX_MARKS)]


def enclosed(reply: str, mark: Mark) -> tuple[str, str] | None:
    """What a box or a tag holds and the text just after it, or None for any other marker."""
    rest = reply[mark.end : mark.end + 2 * MAX_PLACE_CHARS]
    if mark.style == "tag" or reply.endswith("|>", 0, mark.end):
        return re.split(r"</|\[/|<\|", rest, maxsplit=1)[0], ""
    if mark.style != "box" or reply[mark.end - 1] != "{":
        return None
    depth = 1
    for brace in re.finditer("[{}]", rest):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return rest[: brace.start()], rest[brace.end() :]
    raise Unreadable("the final \\boxed{ is never closed")


def json_fields(reply: str) -> list[tuple[str, int]]:
    """The values of the last two answer fields at most, each with the place where it ends.

    Models write JSON that no parser accepts, with raw line breaks or LaTeX in its strings, so the
    field is found by its key. The outermost one counts, since steps may have answers of their own.
    """
    best: deque[re.Match[str]] = deque(maxlen=2)
    best_rank = None
    depth = position = 0
    for field in _JSON_FIELD.finditer(reply):
        depth += reply.count("{", position, field.end()) - reply.count("}", position, field.end())
        position = field.end()
        key = re.sub("[_ ]", "", field["key"].lower())
        rank = ("answer" not in key and key != "result", depth, _JSON_KEYS.index(key))
        if reply.startswith("{", position) or (best_rank and rank > best_rank):
            continue
        if rank != best_rank:
            best.clear()
        best.append(field)
        best_rank = rank
    if best_rank and best_rank[1] > 1 and _is_in_a_list(reply, best[-1].start()):
        raise Unreadable("the JSON has an answer only for a step")
    return [_json_value(reply, field) for field in best]


def _is_in_a_list(reply: str, position: int) -> bool:
    """Whether the position is in a list that more fields follow."""
    is_open = reply.count("[", 0, position) > reply.count("]", 0, position)
    return is_open and bool(re.search(r"\}\s{0,40}\]\s{0,40},", reply[position:]))


def _json_value(reply: str, field: re.Match[str]) -> tuple[str, int]:
    value = _JSON_VALUE.match(reply, field.end(), field.end() + MAX_PLACE_CHARS)
    if not value:
        raise Unreadable(f"the JSON field {field['key']!r} is cut off or too long")
    text = value[str(value.lastgroup)]
    return (_unquoted(text) if value["quoted"] else text), value.end()


def _unquoted(string: str) -> str:
    # In `\frac`, `\boxed` and `\times` the backslash is LaTeX's, not the start of a JSON escape.
    if not re.search(r"(?<!\\)\\(?:frac|boxed|text|times)", string):
        try:
            return str(json.loads(string, strict=False))
        except ValueError:
            pass
    return string[1:-1]
