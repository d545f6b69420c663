"""When work is due. Every process works out the same ticks, with no word between them."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from typing import TypeAlias
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError

from ledger import InvalidInput

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SECOND = timedelta(seconds=1)
_UNIT_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}
_PART = re.compile(r"(\d{1,9}(?:\.\d{1,3})?)\s*([smhdw])\s*", re.ASCII)
_NICKNAMES = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
}


@dataclass(frozen=True)
class Every:
    """Counted from 1970, not from a process's start: `10m` is on the hour, ten past, and so on."""

    period: timedelta

    def last(self, now: datetime) -> datetime:
        """The latest tick that is not after `now`."""
        return now - (now - _EPOCH) % self.period

    def next(self, now: datetime) -> datetime:
        """The first tick after `now`."""
        return self.last(now) + self.period


@dataclass(frozen=True)
class Cron:
    """Read by cronsim, as Debian's cron reads it. APScheduler's own reading differs."""

    line: str
    zone: tzinfo = UTC

    def last(self, now: datetime) -> datetime:
        """The latest tick that is not after `now`."""
        # Stepping back alone can land on the second pass of an hour that the clocks repeat.
        tick = self._step(self._step(now + _SECOND, back=True), back=True)
        while (following := self.next(tick)) <= now:
            tick = following
        return tick

    def next(self, now: datetime) -> datetime:
        """The first tick after `now`."""
        tick = self._step(now)
        while tick <= now:
            tick = self._step(tick)
        return tick

    def _step(self, start: datetime, back: bool = False) -> datetime:
        return next(CronSim(self.line, start.astimezone(self.zone), reverse=back)).astimezone(UTC)


Schedule: TypeAlias = Every | Cron


def read_schedule(
    every: str | None, cron: str | None, zone: str = "UTC", job: str = "rebuild"
) -> Schedule | None:
    """From the options `--JOB-every` and `--JOB-cron`. Raises InvalidInput, which names them."""
    if every and cron:
        raise InvalidInput(f"give --{job}-every or --{job}-cron, not both")
    where = _zone(zone)
    if every:
        return Every(read_duration(f"--{job}-every", every))
    return _cron(f"--{job}-cron", cron, where) if cron else None


def read_duration(option: str, text: str) -> timedelta:
    """From a text such as `1h30m`. Raises InvalidInput, which names the option."""
    parts = _PART.findall(text.lower())
    seconds = sum(float(amount) * _UNIT_SECONDS[unit] for amount, unit in parts)
    if _PART.sub("", text.lower()).strip() or not 1 <= seconds <= 366 * 86400:
        raise InvalidInput(f"{option}: {text!r} is not a time from 1s to 366d, like 10m or 1h30m")
    return timedelta(seconds=seconds)


def _cron(option: str, text: str, zone: tzinfo) -> Cron:
    schedule = Cron(_NICKNAMES.get(text.strip().lower(), text), zone)
    if len(schedule.line.split()) != 5:
        raise InvalidInput(
            f"{option}: {text!r} needs five fields (minute, hour, day, month, weekday), "
            f"or to be one of {', '.join(_NICKNAMES)}"
        )
    try:
        schedule.last(datetime.now(UTC))
    except CronSimError as error:
        raise InvalidInput(f"{option}: {text!r}: {str(error).lower()}") from None
    except StopIteration:
        raise InvalidInput(f"{option}: {text!r} never comes round") from None
    return schedule


def _zone(name: str) -> tzinfo:
    try:
        return UTC if name.upper() == "UTC" else ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise InvalidInput(f"--timezone: {name!r} is not a zone like Europe/Paris") from None
