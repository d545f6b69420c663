import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.audit import apply_fixes, audit
from tests.audit.passages import BINDINGS, passages, unmarked


def typed_at(text, at):
    return re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))[at.line - 1][at.column - 1 :]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "layout",
    [
        "LoRA has AUROC @",
        "\ufeff😀 é LoRA\thas AUROC \\* &amp; ***@***",
        "[x](0.9 '0.9') <a id='0.9'>LoRA</a> has AUROC [@](0.9)",
        "> 1. LoRA has\n>    an AUROC\nof @  \n>    or so",
        "-\tLoRA has AUROC\n\t@",
        "##   LoRA has AUROC @ ##",
        "LoRA has\n  AUROC @\n===",
        "\u00a0\nLoRA has AUROC @",
        "LoRA has AUROC `` @ ``",
        "`a\n   b` \0 LoRA has AUROC @",
        "| x | size | AUROC |\n|-|-|-|\n| LoRA | 0.9 |  @ |",
        "> x | a | AUROC\n> -|-|-\n> LoRA | a \\| 0.9 \\| | \\| *@*",
        "---\na: 0.9\n---\n<p title='0.9'>\n  LoRA has AUROC <b>@</b></p>",
    ],
)
def test_a_violation_is_placed_exactly(layout, line_end):
    layout = layout.replace("\n", line_end)
    text = layout.replace("@", "0.9")
    report = audit(text, BINDINGS)
    (claim,) = report.violations
    assert claim.offset == layout.index("@")
    assert typed_at(text, claim).startswith("0.9")
    report.violations = [replace(claim, fix="0.6")]  # the clutter leaves some matches inexact
    assert apply_fixes(text, report) == layout.replace("@", "0.6")


def test_every_number_of_every_passage_is_placed_exactly():
    text = "\n\n".join(unmarked(passage)[0] for passage in passages()).replace("\n", "\r\n")
    report, lines = audit(text, BINDINGS), text.split("\r\n")
    assert len(report.matched) > 500
    for at in report.matched + report.skipped + report.violations:
        assert lines[at.line - 1][at.column - 1 :].startswith(at.found)


PIECES = [
    *"\n\r\t|*_`>#-[]()<\\&:,;.!\u00a0\u2028\x0c\0",
    *["\n\n", "\n|-|-|\n", "```", "~~", "    ", "<br>", "<div>", "<!--", "-->", "&amp;", "'s"],
    *[f" {word} " for word in ["LoRA", "tally", "AUROC", "solved", "for", "of", "and", "which"]],
    *[" respectively", " model ", " dev ", " 0.25 ", " 417 ", " 38% ", " 1e999 ", " ± "],
]


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.booleans())
def test_any_text_is_read_and_placed(text, narrative):
    report = audit(text, BINDINGS, scope="narrative" if narrative else "all")
    for at in report.matched + report.skipped + report.violations:
        assert typed_at(text, at).startswith(at.found.split()[0])
    assert all(skip.reason for skip in report.skipped)
