from datetime import UTC, datetime, timedelta

import pytest

from ledger import InvalidInput
from ledger_runners.service.scheduler.schedules import read_schedule


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def ticks(schedule, start, count):
    found = [utc(start)]
    for _ in range(count):
        found.append(schedule.next(found[-1]))
    return [tick.strftime("%m-%d %H:%M") for tick in found[1:]]


@pytest.mark.parametrize(
    ("line", "expected"),
    [  # 1 January 2026 is a Thursday
        ("0 3 * * 0", ["01-04 03:00", "01-11 03:00"]),
        ("0 3 * * 7", ["01-04 03:00", "01-11 03:00"]),
        ("0 3 * * sun", ["01-04 03:00", "01-11 03:00"]),
        ("0 0 * * 5-7", ["01-02 00:00", "01-03 00:00", "01-04 00:00", "01-09 00:00"]),
        ("0 0 13 * 5", ["01-02 00:00", "01-09 00:00", "01-13 00:00"]),
        ("0 0 */2 * 5", ["01-09 00:00", "01-23 00:00"]),  # a leading * makes it both, in cron
        ("@daily", ["01-02 00:00", "01-03 00:00"]),
        ("@weekly", ["01-04 00:00"]),
    ],
)
def test_cron_means_what_it_means_in_cron(line, expected):
    assert ticks(read_schedule(None, line), "2026-01-01", len(expected)) == expected


def test_a_zone_and_its_clock_changes():
    paris = read_schedule(None, "30 2 * * *", "Europe/Paris")
    assert ticks(paris, "2026-03-28", 3) == ["03-28 01:30", "03-29 01:00", "03-30 00:30"]
    assert ticks(paris, "2026-10-24", 3) == ["10-24 00:30", "10-25 00:30", "10-26 01:30"]


@pytest.mark.parametrize("day", ["2026-03-28 22:00", "2026-10-24 22:00"])
@pytest.mark.parametrize(
    "when", [("7m", None), (None, "30 2 * * *"), (None, "*/20 * * * *"), (None, "15 1-3 * * *")]
)
def test_processes_agree_on_the_ticks_whenever_they_ask(when, day):
    schedule = read_schedule(*when, "Europe/Paris")
    chain = [schedule.next(utc(day) - timedelta(days=2))]
    while chain[-1] < utc(day) + timedelta(days=1):
        chain.append(schedule.next(chain[-1]))
    for minutes in range(0, 360, 5):
        for off in (-1, 0, 1):
            now = utc(day) + timedelta(minutes=minutes, microseconds=off)
            assert schedule.last(now) == max(tick for tick in chain if tick <= now)
            assert schedule.next(now) == min(tick for tick in chain if tick > now)


def test_an_interval_is_aligned_to_the_clock():
    assert ticks(read_schedule("1h30m", None), "2026-01-01 00:07", 1) == ["01-01 01:30"]


@pytest.mark.parametrize(
    "when",
    [
        *((every, None) for every in ("10", "0s", "-5m", "soon", "5 months", "999999999w")),
        *(
            (None, line)
            for line in ("* * * *", "* * * * * *", "61 * * * *", "0 0 30 2 *", "@reboot")
        ),
        (None, "*/0 * * * *"),
        ("1m", "@daily"),
        (None, "@daily", "Mars/Olympus"),
        (None, "@daily", "../x"),
    ],
    ids=str,
)
def test_a_bad_schedule_names_its_option(when):
    with pytest.raises(InvalidInput, match=r"--rebuild-|--timezone"):
        read_schedule(*when)
