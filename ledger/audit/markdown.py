"""Markdown as blocks of plain text, in which each digit knows its place in the source.

markdown-it gives lines for blocks and no positions inside them. So a block's content is lined up
with its source lines, and two inline rules are replaced by ones that note where they matched.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, backtick
from markdown_it.token import Token

Role = Literal["heading", "paragraph", "header", "cell", "code", "html"]
Style = Literal["plain", "code", "struck"]

_LINE_END = re.compile(r"\r\n?|\n")
_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(?:\w+:.*\n)(?:.*\n){0,200}?(?:---|\.\.\.)[ \t]*$", re.M)
_RUN = re.compile(r"[^\n\\`*_~\[\]!<&]+")
_TAG = re.compile(r"<[^<>]*>")
_NOT_PROSE = re.compile(r"<(?:!--|(?:t[dhr]|table|pre|code|script|style)\b)", re.I)
_NOTE = re.compile(r"\[\^|<sup\b", re.I)
_DIRECTIVE = re.compile(r"<!--\s*audit:\s*(skip|off|on)\s*-->")


@dataclass(slots=True)
class Block:
    role: Role
    level: int = 0  # of a heading; the list depth of a paragraph; the column of a cell
    text: str = ""
    table: int = 0  # which table it is in, from 1
    ignored: bool = False
    quoted: bool = False
    noted: bool = False  # whether it has the mark of a footnote
    starts: list[int] = field(default_factory=list)
    pieces: list[tuple[int, Style]] = field(default_factory=list)

    def locate(self, position: int) -> tuple[int, Style]:
        """The source offset and the style of the character at this position in the text."""
        piece = bisect_right(self.starts, position) - 1
        offset, style = self.pieces[piece]
        return offset + position - self.starts[piece], style


def _text_rule(state: StateInline, silent: bool) -> bool:
    run = _RUN.match(state.src, state.pos, state.posMax)
    if not run:
        return False
    if not silent:
        token = state.push("run", "", 0)
        token.content, token.level = run[0], state.level
        token.meta["at"] = state.pos
    state.pos = run.end()
    return True


def _code_rule(state: StateInline, silent: bool) -> bool:
    start, count = state.pos, len(state.tokens)
    if not backtick(state, silent):
        return False
    if len(state.tokens) > count and (token := state.tokens[-1]).type == "code_inline":
        ticks = len(token.markup)
        token.content, token.meta["at"] = (
            state.src[start + ticks : state.pos - ticks],
            start + ticks,
        )
    return True


_PARSER = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
_PARSER.disable(["inline", "text_join"], ignoreInvalid=True)  # each block is parsed when it is read
_PARSER.inline.ruler.at("text", _text_rule)
_PARSER.inline.ruler.at("backticks", _code_rule)


class Document:
    def __init__(self, source: str) -> None:
        self._table_ended = False
        first = int(source.startswith("\ufeff"))
        self._line_starts = [first, *(end.end() for end in _LINE_END.finditer(source))]
        self._lines = _LINE_END.split(source[first:].replace("\0", "\ufffd"))
        self._env: dict[str, Any] = {}

    def position(self, offset: int) -> tuple[int, int]:
        """The line and the column, both from 1, in characters."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def blocks(self) -> Iterator[Block]:
        off = skip = False
        for block, directives in self._read():
            if block.role == "html" and directives:
                skip = directives[-1] == "skip"
                off = off if skip else directives[-1] == "off"
                continue
            # One `skip` covers a whole table.
            block.ignored = off or skip or "skip" in directives
            yield block
            skip = skip and block.role in ("header", "cell") and not self._table_ended

    def _read(self) -> Iterator[tuple[Block, list[str]]]:
        text = _FRONT_MATTER.sub(lambda m: "\n" * m[0].count("\n"), "\n".join(self._lines))
        tokens = _PARSER.parse(text, self._env)
        depth = column = cursor = line = quotes = tables = 0
        for index, token in enumerate(tokens):
            line = token.map[0] if token.map else line
            depth += {"list_item_open": 1, "list_item_close": -1}.get(token.type, 0)
            quotes += token.nesting * (token.tag == "blockquote")
            tables += token.type == "table_open"
            if token.type == "tr_open":
                column = cursor = 0
            elif token.type in ("fence", "code_block", "html_block"):
                yield self._raw(token, line + (token.type == "fence"))
            elif token.type == "inline":
                tag = tokens[index - 1].tag
                if tag in ("th", "td"):
                    block = Block("header" if tag == "th" else "cell", column, table=tables)
                    anchors, cursor = self._cell_anchors(token.content, line, cursor)
                    column += 1
                    closers = [later.type for later in tokens[index + 1 : index + 5]]
                    self._table_ended = "table_close" in closers
                else:
                    block = (
                        Block("paragraph", depth) if tag == "p" else Block("heading", int(tag[1]))
                    )
                    anchors = self._line_anchors(token.content, line)
                block.quoted, block.noted = quotes > 0, bool(_NOTE.search(token.content))
                yield block, self._inline(block, token.content, anchors)

    def _line_anchors(self, content: str, line: int) -> list[tuple[int, int]]:
        """Pairs of a position in the content and its offset in the source."""
        anchors, position = [], 0
        for part in content.split("\n"):
            if core := part.strip():
                while (column := self._lines[line].rfind(core)) < 0:
                    line += 1  # the parser trims leading lines of unusual spaces
                anchors.append((position + part.index(core), self._line_starts[line] + column))
            position, line = position + len(part) + 1, line + 1
        return anchors

    def _cell_anchors(self, cell: str, line: int, cursor: int) -> tuple[list[tuple[int, int]], int]:
        anchors, position = [], 0
        for part in cell.split("|"):  # the source has a backslash before each
            cursor = max(self._lines[line].find(part, cursor), cursor)
            anchors.append((position, self._line_starts[line] + cursor))
            position, cursor = position + len(part) + 1, cursor + len(part)
        return anchors, cursor

    def _raw(self, token: Token, line: int) -> tuple[Block, list[str]]:
        block, text, directives = Block("code"), token.content, []
        if token.type == "html_block":
            directives = _DIRECTIVE.findall(text)
            block.role = "html" if _NOT_PROSE.search(text) else "paragraph"
            if block.role == "paragraph":
                block.noted = bool(_NOTE.search(text))
                text = _TAG.sub(lambda tag: " " * (len(tag[0]) - 1) + _gap(tag[0]), text)
        for position, offset in self._line_anchors(token.content, line):
            block.starts.append(position)
            block.pieces.append((offset, "plain"))
        block.text = text if block.starts else ""
        return block, directives

    def _inline(self, block: Block, content: str, anchors: list[tuple[int, int]]) -> list[str]:
        parts, directives, length, struck, offset = [], [], 0, 0, anchors[0][1] if anchors else 0
        raised = False
        for token in _PARSER.inline.parse(content, _PARSER, self._env, []):
            struck += {"s_open": 1, "s_close": -1}.get(token.type, 0)
            style: Style = "struck" if struck else "code" if token.tag == "code" else "plain"
            text = {"softbreak": " ", "hardbreak": " ", "image": " "}.get(token.type, token.content)
            if token.type == "html_inline":
                directives += _DIRECTIVE.findall(text)
                raised = text.lower() == "<sup>"  # a note's number is no part of the sentence
                text = _gap(text).strip(" ")
            elif raised:
                text, raised = "", False
            at = token.meta.get("at")
            # Only code can span lines, and each of its lines has its own anchor.
            for part in text.splitlines(keepends=True) if at is not None else filter(None, [text]):
                if at is not None and anchors:
                    indent = len(part) - len(part.lstrip())
                    position, start = anchors[bisect_right(anchors, (at + indent, 1 << 62)) - 1]
                    offset, at, part = (
                        start + at - position,
                        at + len(part),
                        part.replace("\n", " "),
                    )
                block.starts.append(length)
                block.pieces.append((offset, style))
                parts.append(part)
                length, offset = length + len(part), offset + len(part)
        block.text = "".join(parts)
        return directives


def _gap(tag: str) -> str:
    return "\n" if re.match(r"</?(?:br|p|li|div|h\d|summary)\b", tag, re.I) else " "
