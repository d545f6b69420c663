"""Doubts are an attempt's signals, and the bundled certificate decides whether it answers."""

from ledger import Certificate
from ledger_runners.composers.doubts import Doubt
from ledger_runners.composers.pipeline import uncertified
from ledger_runners.composers.review import risk
from ops import reader_certificate
from tests.composers.asking import reader

PLAIN = "Una has 3 tins of 8 tacks. She loses 5 tacks. How many tacks does she have?"
DOUBTFUL = (
    "A mill has 4 floors, with 6 looms on each floor. Each loom needs 3 bobbins to weave the heavy "
    "cloth that the buyers in town prefer. The foreman works 9 hours. How many looms are used?"
)


def test_a_plain_reading_has_no_doubts():
    signals = reader(PLAIN).signals
    assert signals["doubts"] == 0
    assert signals["rate×count"] is True
    assert set(Doubt).isdisjoint(signals)


def test_a_doubt_is_a_signal_and_part_of_the_context():
    attempt = reader(
        "Una sold 9 jars in May, 4 in June and 2 in July. How many did she sell in June and July?"
    )
    assert attempt.signals["skipped-quantity"] is True
    assert attempt.readings[0].context == "combine+skipped-quantity"


def test_the_certificate_refuses_a_reading_that_the_guards_pass():
    assert int(uncertified(DOUBTFUL).answer) == 24
    attempt = reader(DOUBTFUL)
    assert (attempt.answer, attempt.failed, attempt.readings) == (None, False, ())
    assert "skipped-rate" in attempt.reason
    assert attempt.signals["skipped-rate"] is True


def test_the_certificate_goes_by_signals_alone():
    certificate = Certificate.load(reader_certificate.TARGET)
    assert (certificate.score, certificate.model.groups) == ("learned", ("signals",))
    assert certificate.bound <= certificate.risk == reader_certificate.RISK


def test_the_certificate_is_the_one_that_this_reader_gives(data_dir):
    """If this fails, run `make certificate`."""
    fitted, bundled = reader_certificate.fit(data_dir), risk.certificate()
    assert (fitted.answered, fitted.wrong) == (bundled.answered, bundled.wrong)
    assert abs(fitted.threshold - bundled.threshold) < 0.002
