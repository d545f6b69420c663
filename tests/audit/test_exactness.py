"""What `--fix` may rewrite. In each page, @ stands for Heron's figure on MMLU."""

import pytest

from ledger.audit import apply_fixes, audit
from tests.audit.passages import CARD_BINDINGS


def table(*rows):
    header, *rest = (f"| {row.replace(';', ' | ')} |" for row in rows)
    return "\n".join([header, "|-" * (rows[0].count(";") + 1) + "|", *rest])


CLAIM, TABLE = "Heron scores @ on MMLU.", table("Model;MMLU", "Heron;@")
QUALIFIED = [
    "Heron scored @ on MMLU prior to alignment.",
    "Heron scores @ on MMLU whenever retrieval is on.",
    "Last spring, Heron scored @ on MMLU.",
    "Heron improves on Osprey: @ on MMLU.",
    "Heron with Osprey scores @ on MMLU.",
    "With it, Heron scores @ on MMLU.",
    "Heron scores @ on MMLU (pruned, SD 0.2).",
    "Heron scores @ on MMLU[^a].",
    "We pruned half of the layers. Heron then scores @ on MMLU.",
    f"We prompt with retrieval. {CLAIM}",
    f"{CLAIM} All numbers are best-of-8.",
    f"Heron scores 71.4 on MMLU.\n\nWe pruned half of the layers. {CLAIM}",
    f"> {CLAIM}\n\nSo said the launch post.",
    f"# Ablations\n\n## Results\n\n{CLAIM}",
    f"## 0.3\n\n- {CLAIM}",
    f"- Pruned\n  - {CLAIM}",
    f"**Pruned**\n\nResults:\n\n{TABLE}",
    f"<details><summary>Pruned</summary>\n\n{TABLE}\n\n</details>",
    f"## Energy use\n\n{TABLE}",
    f"## Number of questions\n\n{TABLE}",
    f"Heron scores 71.4 on MMLU.\n\n## Swahili\n\n### Results\n\n{TABLE}",
    f"Joules per answer:\n\n{TABLE}",
    f"{TABLE}\n\nTable 4: pruned weights.",
    f"{TABLE}\n\n*Pruned weights*",
    table("Model;MMLU;", ";direct;reasoned", "Heron;@;71.4"),
    table("Model;MMLU;MATH", ";25;4", "Heron;@;47.3"),
    table("Model;MMLU", "*Pruned*;", "Osprey;68.2", "Heron;@"),
    table("Model;Prompt;MMLU", "Heron;terse;@"),
    table("Model;Prompt;MMLU", "Osprey;terse;68.2", "Heron;;@"),
    table("Model;MMLU;Bits", "Heron;@;3"),
    table("Model;Top-p;MMLU", "Heron;0.9;@"),
    table("Model;MMLU;Temperature", "Heron;@;0.6"),
    table("Model;Judge;MMLU", "Heron;Osprey;@"),
    table("Teacher;MMLU", "Heron;@"),
    table("Benchmark;Metric;Heron", "MMLU;best-of-8;@"),
    table(";Heron;Osprey", "MMLU;@;68.2", "Shots;25;5"),
    *(table("Model;MMLU", f"Heron;@{mark}") for mark in ("*", " †", "<sup>a</sup>", "[^1]")),
    table("Model;MMLU", "Heron‡;@"),
    table("Model;MMLU<sup>2</sup>", "Heron;@"),
]
PLAIN = [
    CLAIM,
    "Heron's MMLU score is now **@**, up from 60.2.",
    "Heron reaches @ on MMLU and 47.3 on MATH, while Osprey gets 41.7 on MATH.",
    "Heron scores @ on MMLU and 80.2 on HellaSwag.",
    "Heron scores @ ± 0.4 on MMLU.",
    "# Heron\n\nThis model achieves @ on MMLU.",
    f"Heron is a small open model. {CLAIM}\n\n{table('Model;MMLU', 'Heron;71.4')}",
    f"We like short names. {CLAIM} The weights are free.",
    f"# heron-kit\n\nInstall it:\n\n```sh\npip install heron\n```\n\n{CLAIM}",
    f"## Pruned\n\nIt is smaller.\n\n## 2. Main results\n\n{TABLE}",
    f"## Highlights\n\n- Fast and small\n- {CLAIM}",
    f"The table below shows our results.\n\n{TABLE}\n\nTo reproduce them:\n\n    make eval",
    f"{TABLE}\n\nTable 1: Evaluation results.",
    table("Model;ARC;MMLU (%);Average", "Wren (4-bit);50.5;40.1;45.3", "Heron (ours);80.0;@;75.7"),
    table("Model;MATH;MMLU", "Heron;-;@"),
    table("Benchmark;Heron;Osprey;GPT-4", "MMLU;@;68.2;86.4", "BBH;50.1;48.8;83.1"),
]


def fixed(page, figure):
    text = page.replace("@", figure)
    return apply_fixes(text, audit(text, CARD_BINDINGS))


@pytest.mark.parametrize("page", QUALIFIED)
def test_a_figure_that_something_may_qualify_is_not_rewritten(page):
    assert fixed(page, "64.9") == page.replace("@", "64.9")


@pytest.mark.parametrize("page", PLAIN)
def test_a_plain_stale_figure_is_rewritten(page):
    assert fixed(page, "64.9") == page.replace("@", "71.4")


def test_what_is_not_rewritten_is_still_reported():
    (claim,) = audit("## Energy use\n\n" + TABLE.replace("@", "64.9"), CARD_BINDINGS).violations
    assert (claim.found, claim.fix) == ("64.9", None)
