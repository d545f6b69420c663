"""Files that expand hugely, and the exit status when a command is stopped."""

import gzip
import io
import os
import resource
import signal
import subprocess
import sys
import zipfile

import pytest

from ledger import InvalidInput
from ledger_runners import read_suite
from ledger_runners.formats.limits import MAX_COLUMNS, MAX_ROW_CHARS, MIB
from tests.formats.saves import jsonl, save, workbook

COMMAND = [sys.executable, "-m", "ledger_runners"]
SHEET = "xl/worksheets/sheet2.xml"
BOOK = workbook(cases=[["question", "gold", "answer"], ["Q?", 1, 1]])


def with_sheet(edit):
    data = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(BOOK)) as old, zipfile.ZipFile(data, "w", 8) as new:
        for name in old.namelist():
            new.writestr(name, edit(old.read(name)) if name == SHEET else old.read(name))
    return data.getvalue()


def eval_bomb(sample):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", 8) as archive:
        archive.writestr("header.json", '{"eval": {"model": "m"}}')
        archive.writestr("samples/1_epoch_1.json", sample)
    return data.getvalue()


BOMBS = {
    "a.jsonl.gz": lambda: gzip.compress(b'{"question": "') + gzip.compress(b"a" * MIB) * 1000,
    "a.csv.gz": lambda: gzip.compress(b"question,gold,answer\n") + gzip.compress(b"\n" * MIB) * 999,
    "blank.csv.gz": lambda: gzip.compress(b"question,gold,answer\n" + b"\n" * 20 * MIB),
    "empty.json.gz": lambda: gzip.compress(b"[" + b"{}," * 5 * MIB + b"{}]"),
    "a.xlsx": lambda: with_sheet(lambda xml: xml + b" " * 80 * MIB),
    "row.xlsx": lambda: with_sheet(lambda xml: xml.replace(b'row r="2"', b'row r="2000000000"')),
    "a.eval": lambda: eval_bomb(b" " * 80 * MIB),
    # These are under the limit on bytes, but would take gigabytes to parse.
    "lists.json.gz": lambda: gzip.compress(b'{"rows": [' + b"[]," * 15 * MIB + b"[]]}"),
    "floats.jsonl.gz": lambda: gzip.compress(b'{"notes": [' + b"0.5," * 12 * MIB + b"1]}"),
    "cells.tsv.gz": lambda: gzip.compress(b"question\tgold\tanswer\nQ?\t1\t1" + b"\t" * 25 * MIB),
    "cells.xlsx": lambda: with_sheet(lambda x: x.replace(b"</row>", b"<c/>" * 4 * MIB + b"</row>")),
    "lists.eval": lambda: eval_bomb(b"[" + b"[]," * 15 * MIB + b"[]]"),
    # And these are not compressed.
    "cells.csv": lambda: b"question,gold,answer\nQ?,1,1" + b"," * 2 * MIB,
    "outputs.jsonl": lambda: jsonl([{"question": "Q?", "gold": 1, "output": ["1"] * 3 * MIB}]),
}


@pytest.mark.parametrize("name", BOMBS)
def test_a_file_past_a_limit_is_refused_under_a_memory_cap(tmp_path, name):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (700 * MIB, 700 * MIB))

    done = subprocess.run(
        [*COMMAND, "import", save(tmp_path, BOMBS[name](), name), "--skip-invalid"],
        cwd=tmp_path,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
        preexec_fn=cap,
    )
    assert done.returncode == 2 and "limit" in done.stderr and "Traceback" not in done.stderr
    assert not (tmp_path / "ledger.db").exists()


def test_columns_and_rows_have_limits(tmp_path):
    def wide(count):
        return save(tmp_path, ",".join(["question,gold", *["x"] * (count - 2)]) + "\nQ?,1\n")

    assert len(read_suite(wide(2000))) == 1
    with pytest.raises(InvalidInput, match="columns are too many"):
        read_suite(wide(MAX_COLUMNS + 1))
    rows = [{"question": "Q?", "gold": 1}, {"question": "R?", "notes": "a" * MAX_ROW_CHARS}]
    with pytest.raises(InvalidInput, match=":2: the row is too long"):
        read_suite(save(tmp_path, jsonl(rows)))


@pytest.mark.parametrize("arguments", [["--help"], ["--version"]])
def test_a_closed_pipe_is_not_a_failed_gate(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, *arguments], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_ctrl_c_prints_nothing(tmp_path):
    os.mkfifo(tmp_path / "slow")
    process = subprocess.Popen(
        [*COMMAND, "suite", "check", tmp_path / "slow"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with open(tmp_path / "slow", "w"):  # this returns once the command is reading
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"", 130)


def test_an_unexpected_error_is_not_a_failed_gate(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    result = cli("suite", "check", "-")
    assert result.code == 2 and "reached no verdict" in result.err
