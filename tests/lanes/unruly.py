"""Composers that do what the question's first word says, and the suites that tell them."""

import asyncio
import ctypes
import enum
import json
import os
import re
import signal
import sys
import time
from fractions import Fraction
from pathlib import Path

from ledger import Attempt, Case, Pattern, Reading, Unavailable

NAME = "tests.lanes.unruly:obey"
KINDS = [
    Case('sure "The answer is 7." 0', 7),
    Case('sure "007" 1', "007", kind="label"),
    Case('say "Lost_Card" 2', "lost_card", kind="label"),
    Case('sure "refused" 3', "refused", kind="label"),
    Case('sure "the Hague" 4', ["Den Haag", "Hague"], kind="text"),
    Case('say "So the answer is 7." 5', 7),
    Case("say true 6", "True", kind="label"),
    Case("sure null 7", kind="text", degenerate=True),
]


class Op(enum.StrEnum):
    ADD = "add"


class Text(str):
    pass


def rows(*words):
    return [{"id": f"c{n}", "question": f"{word} {n}", "answer": n} for n, word in enumerate(words)]


def suite_file(*words, name="suite.jsonl"):
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows(*words)))
    return name


def first_time(name):
    """Leaves its process id in a file of that name."""
    if os.path.exists(name):
        return False
    Path(f"{name}.part").write_text(str(os.getpid()))
    os.replace(f"{name}.part", name)
    return True


def spin():
    re.match(r"(a+)+$", "a" * 80 + "b")  # holds the GIL, so no thread can step in


def obey(question):
    word, number = question.split()[0], int(question.split()[-1])
    match word:
        case "refuse":
            return None
        case "miss":
            return number + 0.5
        case "rich":
            reading = Reading(Fraction(number), [Pattern(Text("gets"), Op.ADD, "same_unit")], "sum")
            return Attempt(f"${number}.00", [reading], output="nul \0, surrogate \ud800")
        case "raise":
            raise ValueError(object())
        case "recurse":
            return obey(question)
        case "quit":
            sys.exit(0)
        case "junk":
            return object()
        case "print":
            print("from Python")
            os.write(1, b"from C\n")
        case "log":
            with open("calls.log", "a") as log:
                log.write(f"{number}\n")
        case "remote" if os.path.exists("down"):
            with open("down", "a") as tries:
                tries.write(".")
            raise Unavailable("it is down")
        case "remote":
            return obey(f"log {number}")
        case "say" | "sure":
            answer = json.loads(question[len(word) : question.rindex(" ")])
            extras = {"confidence": 0, "signals": {"topic": "x", "n": 2}, "cost": {"tokens": 3}}
            return answer if word == "say" else Attempt(answer, **extras)
        case "exit":
            os._exit(3)
        case "segfault":
            ctypes.string_at(0)
        case "spin":
            spin()
        case "sleep":
            time.sleep(600)
        case "spin-once" if first_time("spinning"):
            spin()
        case "interrupt-once" if first_time("interrupted"):
            raise KeyboardInterrupt
        case "killed" | "killed-once" if word == "killed" or first_time("killed"):
            os.kill(os.getpid(), signal.SIGKILL)
    return number


async def obey_later(question):
    await asyncio.sleep(0.001)
    return obey(question)


def is_running(pid):
    try:
        os.kill(pid, 0)
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except FileNotFoundError:
        return sys.platform != "linux"
    except ProcessLookupError:
        return False


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
