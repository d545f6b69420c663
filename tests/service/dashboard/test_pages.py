import pytest

from ledger import Ledger, Pattern, Trust
from tests.service.dashboard.site import Browser, fooled
from tests.stories import BUYS, ME, case, earn_proposal, heldout, probe, run, says

CUE = {"composer": "mine", "cue": "buys", "op": "add", "unit_shape": "same_unit"}


@pytest.fixture
def ledger():
    with Ledger.open(":memory:") as opened:
        yield opened


@pytest.fixture
def site(ledger):
    return Browser(ledger)


@pytest.mark.parametrize("path", ["/", "/runs", "/cues", "/diff", "/coverage", "/graduation"])
def test_an_empty_ledger_says_what_to_run(site, path):
    assert "cue-ledger demo" in site.page(path).text


def test_the_overview_judges_the_last_version_and_shows_the_earlier(ledger, site):
    run(ledger, probe(c0=says(9)), "probe", "probe", version="0")
    assert "gate failed" in site.page("/").text
    earn_proposal(ledger)
    ledger.rebuild()
    page = site.page("/")
    assert "gate passed" in page.text
    assert "Version 0: 15 correct, 0 refused, 1 wrong. Version 1: 16 correct" in page.html
    assert "1 proposal needs a decision" in page.text
    assert "the figures equalled a replay" in page.text


def test_a_failing_composer_comes_first_on_the_overview(ledger, site):
    fooled(ledger)
    earn_proposal(ledger)
    text = site.page("/").text
    assert text.index("gate failed") < text.index("gate passed")
    assert "mine meets all six conditions for polarity" in text


def test_a_lost_solve_shows_against_the_pinned_baseline(ledger, site):
    ledger.pin_baseline(run(ledger, [(case(1), 5), (case(2), 5)]))
    later = run(ledger, [(case(1), 5), (case(2), None)], version="2")
    assert "below baseline" in site.page("/").text
    assert "1 solved in the baseline and not now: 2" in site.page(f"/runs/{later}").text


def test_a_composer_with_no_runs_has_its_cases_paged_newest_first(ledger, site):
    ledger.record_cases([(case(n), says(9 if n == 3 else 5)) for n in range(60)], **ME)
    run(ledger, [(case("in a run"), 5)])
    assert "gate failed" in site.page("/").text
    first = site.page("/cases", composer="mine")
    rest = site.page(first.link("next"))
    shown = [link for link in first.links + rest.links if link.startswith("/cases/")]
    assert shown == [f"/cases/{position}" for position in range(60, 0, -1)]
    wrong = site.page("/cases", composer="mine", outcome="wrong")
    assert [link for link in wrong.links if link.startswith("/cases/")] == ["/cases/4"]
    assert "No case matches" in site.page("/cases", composer="mine", outcome="refused").text
    ledger.exclude_case("7", by="me", reason="broken")
    assert "story 7?" in site.page("/cases", composer="mine", outcome="excluded").text


def test_a_run_has_its_grid_and_its_bound_and_pages_within_a_filter(ledger, site):
    results = [
        (case(n, category="odd" if n % 2 else "even"), n % 2 * 5 or None) for n in range(120)
    ]
    page = site.page(f"/runs/{(run_id := run(ledger, results))}")
    assert ledger.report(run_id).summary in page.text
    assert "even 0 0 60 0 odd 60 0 0 0" in page.text
    first = site.page(next(link for link in page.links if "odd&verdict=solved" in link))
    rest = site.page(first.link("next"))
    assert (first.text.count("in story"), rest.text.count("in story")) == (50, 10)
    assert "story 101?" in rest.text and rest.link("next") is None


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"complete": False, "cases_total": 3}, "Unfinished: no wrong answer so far, in 1 of 3"),
        ({"trust": Trust(0.9, "digest")}, "gated at θ 0.9"),
    ],
)
def test_a_run_says_what_kind_it_is(ledger, site, fields, words):
    assert words in site.page(f"/runs/{run(ledger, [(case(1), 5)], **fields)}").text


def test_corrections_that_leave_the_counts_alone_still_reach_the_grid(ledger, site):
    run_id = run(ledger, [(case(1, category="a"), 7), (case(2, category="b"), 7)])
    for golds, grid in (((7, 8), "a 1 0 0 0 b 0 0 0 1"), ((8, 7), "a 0 0 0 1 b 1 0 0 0")):
        for case_id, gold in zip("12", golds, strict=True):
            ledger.correct_gold(case_id, gold, by="me", reason="checked")
        assert grid in site.page(f"/runs/{run_id}").text


def test_a_confuser_stands_beside_its_twin_whichever_is_opened(ledger, site):
    run_id = fooled(ledger)
    fooled(ledger, composer="other")
    page = site.page("/case", run=run_id, id="kite")
    assert page.marked("mark") == ["cue word", "buys", "buys"]
    assert page.marked("u")[1:] == ["a kite for", "more"]
    assert "A tell" in page.text and "veto" in page.text
    assert "other 1 traps 55" in page.text
    assert site.page("/case", run=run_id, id="more").marked("u")[1:] == ["more", "a kite for"]


def test_the_pairs_page_shows_both_questions_and_where_they_differ(ledger, site):
    page = site.page(f"/runs/{fooled(ledger)}/pairs")
    assert page.marked("u")[1:] == ["a kite for", "more"]
    assert "wrong answer 55, gold 25" in page.text and "solved answer 55, gold 55" in page.text
    run_id = run(ledger, probe(pairs=23, c22=None), "probe", "probe")
    rest = site.page(site.page(f"/runs/{run_id}/pairs").link("next"))
    assert rest.text.count("in story") == 6
    assert "story c22?" in site.page(f"/runs/{run_id}/pairs", status="cautious").text


def test_a_wrong_case_leads_to_the_next_wrong_of_its_run(ledger, site):
    run_id = run(ledger, [(case(n), answer) for n, answer in enumerate((5, 9, None, 9))])
    run(ledger, [(case("later"), 9)])
    page = site.page("/case", run=run_id, id="0")
    for name in "13":
        page = site.page(page.link("next"))
        assert f"story {name}?" in page.text
    assert page.link("next") is None


def test_a_held_out_case_gives_no_credit(ledger, site):
    run_id = run(ledger, heldout(), "held", "heldout")
    assert "no credit" in site.page("/case", run=run_id, id="h0").text


def test_cues_are_searched_sorted_paged_and_judged_against_theta(ledger, site):
    rare = [(case(f"r{n}"), says(5, Pattern(f"w{n:02}", "add", "x"))) for n in range(55)]
    ledger.record_cases([(case(n), says(5)) for n in range(12)] + rare, **ME)

    def listed(page):
        return [word for word in page.marked("b") if word == "buys" or word[1:].isdigit()]

    assert listed(site.page("/cues"))[:2] == ["buys", "w00"]
    assert listed(site.page(site.page("/cues", sort="-cue").link("next")))[-2:] == ["w00", "buys"]
    assert listed(site.page("/cues", q="W5 add")) == ["w50", "w51", "w52", "w53", "w54"]
    assert listed(site.page("/cues", standing="trusted")) == []
    assert listed(site.page("/cues", standing="trusted", theta="0.6")) == ["buys"]
    needed = ledger.explain(BUYS, composer="mine").needed
    assert f"{needed} more clean templates would reach" in site.page("/cue", **CUE).text


def test_a_cue_marks_the_confuser_that_vetoed_it(ledger, site):
    ledger.record_cases([(case(n), says(5)) for n in range(40)], **ME)
    assert "Trusted at θ = 0.85" in site.page("/cue", **CUE).text
    at = ledger.record_case(case("trap", expected="refuse"), says(9), **ME).position
    page = site.page("/cue", **CUE, show="confusers")
    assert "Vetoed" in page.text and f"A confuser at position {at} vetoed it" in page.text
    assert {link for link in page.links if link.startswith("/cases/")} == {f"/cases/{at}"}


def test_a_diff_puts_new_wrongs_first_and_defaults_to_the_last_two_runs(ledger, site):
    run(ledger, [(case("won"), None), (case("lost"), 5), (case("bad"), None), (case("gone"), 5)])
    run(ledger, [(case("won"), 5), (case("lost"), None), (case("bad"), says(9))], version="2")
    text = site.page("/diff").text
    places = [text.index(f"story {name}?") for name in ("bad", "lost", "gone", "won")]
    assert "1 new wrong" in text and places == sorted(places)
    assert site.page("/diff", kind="gained").text.count("in story") == 1


def test_coverage_is_plotted_or_says_why_not(ledger, site):
    run(ledger, heldout(), "held", "heldout")
    assert "Nothing to plot" in site.page("/coverage").text
    run(ledger, [(case(n), says(5)) for n in range(30)])
    page = site.page("/coverage")
    assert "no gate 100.0% 0 of 30" in page.text and "<polyline" in page.html
    assert "and up 0.0% 0 of 0" in page.text and page.text.count("0 of 0") == 1


def test_a_failed_condition_links_to_the_case_that_blocks_it(ledger, site):
    earn_proposal(ledger)
    stray = ledger.record_case(case("stray", category="other"), says(9), **ME).position
    assert "Condition 3: 1 wrong" in site.page("/graduation").text
    page = site.page("/graduation/category", composer="mine", category="polarity")
    assert "Withdrawn" in page.text and page.text.count("not met") == 1
    assert f"/cases/{stray}" in page.links


def test_a_search_finds_an_answer_that_has_no_gold_yet(ledger, site):
    ledger.record_answer("Where is my <b>kettle</b>?", 5, id="req-9", **ME)
    assert "Where is my <b>kettle</b>?" in site.page("/search", q="kettle").text
    assert "req-9" not in site.page("/search", q="lamp").text
