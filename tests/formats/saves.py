"""One small suite, and the ways in which people save it."""

import csv
import io
import json

import openpyxl

HEADER = ["case_id", "question", "answer_numeric", "category", "expected", "pair_id"]
ROWS = [
    ["1", "Zoë’s café has 1250 cups, and buys 15. How many?", 1265, "gain", "solve", "2"],
    ["2", 'A "small" pen costs $2.50; what do 5 cost?', 12.5, "money", "refuse", "1"],
    ["3", "It is 2 degrees.\nIt falls by 5. What is it now?", -3, "loss", "refuse", ""],
    ["4", "Eight share 9 pies. How much does each get?", 1.125, "share", "solve", ""],
]


def with_golds(*golds):
    return [[*row[:2], gold, *row[3:]] for row, gold in zip(ROWS, golds, strict=True)]


def objects(rows=ROWS):
    return [dict(zip(HEADER, row, strict=True)) for row in rows]


def jsonl(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def delimited(rows=ROWS, header=HEADER, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows([header, *rows])
    return text.getvalue()


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def save(folder, content, name="suite.txt"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path
