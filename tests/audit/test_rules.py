import dataclasses

import pytest

from ledger import InvalidInput
from ledger.audit import Bindings, Key, apply_fixes, audit
from tests.audit.passages import BINDINGS


def stale(text, bindings=BINDINGS, **options):
    return [(v.found, str(v.key)) for v in audit(text, bindings, **options).violations]


def fixed(text, bindings=BINDINGS):
    return apply_fixes(text, audit(text, bindings))


def test_a_key_is_frozen_and_checked():
    with pytest.raises(dataclasses.FrozenInstanceError):
        Key("a", "b").subject = "c"
    assert Key("a", "b") != Key("a", "b", "dev")
    with pytest.raises(InvalidInput, match="metric is empty"):
        Key("a", " ")


def test_rule_a_a_name_after_for_beats_a_nearer_one_before():
    text = "AUPRC is 0.528 [0.5, 0.55] for the linear probe and 0.528 [0.4, 0.6] for n-gram + SVM."
    assert stale(text) == [("0.528", "ngram auprc")]


def test_rule_b_the_last_possessive_owns_the_figure():
    text = "LoRA's overall recall is 0.805 next to the linear probe's 0.805."
    assert stale(text) == [("0.805", "linear recall")]


def test_rule_c_a_declared_group_is_checked_against_every_member():
    assert stale("AUROC is 0.612 for the tuned detectors.") == [("0.612", "ngram auroc")]
    assert stale("AUROC is 0.61 for the tuned detectors.") == []


def test_rule_c_an_undeclared_group_is_passed_over():
    text = "We get 0.2 AUROC, a 0.5 fall, for the neural detectors; the linear probe does better."
    report = audit(text, BINDINGS)
    assert not report.violations and not report.matched


def test_rule_d_the_nearest_metric_owns_the_figure():
    text = "It is worse than the AUPRC change implies: LoRA's overall AUROC is 0.447."
    assert stale(text) == [("0.447", "adapter auroc")]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Try `LoRA --auroc 0.9`.", "in code"),
        ("```\nLoRA AUROC 0.9\n```", "in code"),
        ("LoRA has AUROC [0.9, 0.95].", "interval"),
        ("LoRA's AUROC drops by 0.9.", "difference"),
        ("LoRA must clear a floor of 0.9 AUROC.", "floor"),
        ("LoRA's AUROC is 0.612, or maybe 0.9.", "already"),
        ("LoRA is weak. Its AUROC is 0.9.", "no subject"),
    ],
)
def test_narrative_skips_what_all_checks(text, reason):
    report = audit(text, BINDINGS)
    assert not report.violations
    assert reason in next(skip.reason for skip in report.skipped if skip.found == "0.9")
    assert ("0.9", "adapter auroc") in stale(text, scope="all")


@pytest.mark.parametrize("scope", ["narrative", "all"])
def test_versions_and_dates_are_never_claims(scope):
    report = audit("LoRA's AUROC on 2026-03-01 in v0.9 and 0.9.1.", BINDINGS, scope=scope)
    assert [skip.found for skip in report.skipped] == ["2026-03-01", "v0.9", "0.9.1"]


def test_an_unknown_scope_is_refused():
    with pytest.raises(InvalidInput, match="scope"):
        audit("", BINDINGS, scope="strict")


@pytest.mark.parametrize(
    ("typed", "fits"),
    [("0.6", True), ("0.61", True), ("0.62", False), ("0.6120", True), ("0.610", False),
     ("61%", True), ("61.0%", False), ("61.2", True), ("6.12e-1", True), ("1", False),
     ("-0.612", False), ("0.612%", False)],
)  # fmt: skip
def test_the_tolerance_is_the_typed_precision(typed, fits):
    report = audit(f"LoRA has an AUROC of {typed}.", BINDINGS)
    assert (len(report.matched), len(report.violations)) == (fits, not fits)


def test_a_value_bound_as_a_percentage_is_compared_as_it_is():
    bindings = Bindings({Key("mine", "accuracy"): 64.2})
    assert stale("Mine has 64% accuracy.", bindings) == []
    assert stale("Mine has 65% accuracy.", bindings) == [("65%", "mine accuracy")]


def test_a_decimal_comma_is_skipped_not_misread():
    (skip,) = audit("LoRA has an AUROC of 0,612.", BINDINGS).skipped
    assert (skip.found, "comma" in skip.reason) == ("0,612", True)


def test_comments_turn_the_check_off():
    claim, table = "Tally solved 1.\n\n", "| | wrong |\n|-|-|\n| tally | 1 |\n| ratio | 1 |\n\n"
    assert len(stale("<!-- audit: skip -->\n" + claim + claim)) == 1
    assert len(stale("<!-- audit: skip -->\n\n" + table + table)) == 2
    assert len(stale("Tally solved 1. <!-- audit: skip -->\n\n" + claim)) == 1
    assert len(stale(f"<!-- audit: off -->\n{claim}{table}<!-- audit: on -->\n{claim}")) == 1


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("LoRA has AUROC **0.70**.", "LoRA has AUROC **0.61**."),
        ("LoRA has AUROC .7000", "LoRA has AUROC .6120"),
        ("LoRA has 70.0 % recall.", "LoRA has 80.5 % recall."),
        ("LoRA has a skew of −0.5.", "LoRA has a skew of −0.2."),
        ("LoRA has a skew of 0.5.", "LoRA has a skew of -0.2."),
        ("Bulk solved 2,001 of 2500 on public.", "Bulk solved 1,874 of 2450 on public."),
        ("Tally solved 7 and refused 100.", "Tally solved 52 and refused 19."),
        ("The older composers each refused 4.", "The older composers each refused 19."),
    ],
)
def test_a_fix_keeps_the_format(before, after):
    assert fixed(before) == after


@pytest.mark.parametrize(
    "text",
    [
        "The older composers each solved 4.",
        "LoRA trails the linear probe with an AUROC of 0.1.",
        "LoRA has an AUROC of 0.**9**1.",
        "LoRA has an AUROC of 1.",
        "With distillation, LoRA has an AUROC of 0.9.",
        "LoRA has an AUROC of 0.9 on the hard prompts.",
        "LoRA's zero-shot AUROC is 0.9.",
        "LoRA narrows the AUROC gap to closed models from 0.3 to 0.2.",
        "A clone of LoRA has an AUROC of 0.9.",
        "LoRA 13B has an AUROC of 0.9.",
        "LoRA beats the linear probe on AUROC (0.9 vs. 0.734).",
        "| | AUROC (int4) |\n|-|-|\n| LoRA | 0.9 |",
        "## With distillation\n\n| | AUROC |\n|-|-|\n| LoRA | 0.9 |",
        "| | AUROC |\n|-|-|\n| LoRA | 0.612 |\n\n## Big\n\n| | AUROC |\n|-|-|\n| LoRA | 0.9 |",
    ],
)
def test_a_figure_in_doubt_is_reported_and_not_fixed(text):
    assert len(stale(text)) == 1
    assert fixed(text) == text


def test_counts_exported_as_floats_are_still_counts():
    bindings = Bindings({Key("mine", "solved"): 41.0, Key("mine", "cases"): 50.0})
    assert stale("Mine solved 40 of 50 cases.", bindings) == [("40", "mine solved")]


def test_a_slice_does_not_spread_to_a_subject_that_has_none():
    assert stale("Bulk solved 212 on dev, and tally solved 7.") == [("7", "tally correct")]
    assert stale("On dev, tally solved 7.") == []


@pytest.mark.parametrize(("bound", "typed"), [("Zoe\u0308", "Zo\xeb"), ("Zo\xeb", "Zoe\u0308")])
def test_a_name_matches_however_its_accent_is_encoded(bound, typed):
    report = audit(f"{typed} got 7 wrong.", Bindings({Key(bound, "wrong"): 9}))
    assert [found.found for found in report.violations] == ["7"]


def test_prose_is_fixed_where_a_table_is_already_right():
    text = "| | AUROC |\n|-|-|\n| LoRA | 0.612 |\n\nLoRA has an AUROC of {}."
    assert fixed(text.format("0.900")) == text.format("0.612")


def test_a_report_of_another_text_fixes_nothing():
    with pytest.raises(InvalidInput, match="audit it again"):
        apply_fixes("Another text entirely.", audit("Tally solved 7.", BINDINGS))
