import pytest

from tests.formats.saves import jsonl, save


def case(name, expected, pair_id, **more):
    fields = {"question": f"{name}?", "gold": 1, "category": "k", "template": name}
    return {"id": name, "expected": expected, "pair_id": pair_id, **fields, **more}


PAIR = [case("a", "refuse", "b"), case("b", "solve", "a", template="a")]


@pytest.mark.parametrize(
    ("rows", "kinds"),
    [
        ([], []),
        ([case("c", "refuse", None, gold=None, degenerate=True)], []),
        ([case("c", "refuse", None)], ["missing-pair"]),
        ([case("c", "refuse", "z")], ["missing-pair"]),
        ([case("c", "refuse", "c")], ["missing-pair"]),
        ([case("c", "refuse", "b")], ["one-way-pair"]),
        ([case("c", "refuse", "d"), case("d", "refuse", "c")], ["mislabelled-pair"]),
        ([case("c", "refuse", "d", category=None), case("d", "solve", "c")], ["no-category"]),
        ([case("c", "refuse", "d", template="a"), case("d", "solve", "c")], ["repeated-template"]),
        ([case("c", "solve", None, question="a?", gold=2)], ["conflicting-golds"]),
        ([case("c", "solve", "d"), case("d", "solve", "c")], []),
        ([case("c", None, "shared"), case("d", None, "shared")], []),
        ([case("c", "refuse", "shared"), case("d", "solve", "shared")], []),
        ([case("c", None, None), case("d", None, None, question="C!")], ["split-template"]),
        ([case("c", None, None, draft=True)], ["draft"]),
    ],
)
def test_each_fault_is_found_alone(cli, tmp_path, rows, kinds):
    path = str(save(tmp_path, jsonl(PAIR + rows)))
    result = cli("suite", "check", path, "--min-templates", "1", "--json")
    assert [finding["kind"] for finding in result.json["findings"]] == kinds
    assert result.code == (1 if kinds else 0)


def test_a_category_is_as_thick_as_its_templates(cli, tmp_path):
    rows = [case(f"c{n}", "refuse", None, template=f"t{n % 7}") for n in range(20)]
    result = cli("suite", "check", str(save(tmp_path, jsonl(rows))))
    assert "k has 7 of the 8" in result.out
    assert "20 missing-pair, 1 thin-category, 7 repeated-template" in result.out


def test_overlap_by_question_and_by_template(cli, tmp_path):
    frame = "{} has {} {} and gives 2 to a friend. How many does she have?"
    texts = ["What is half of 8?", frame.format("Mia", 9, "figs"), "What is 3 and 3?"]
    mine = [{"id": n, "question": text, "gold": 1} for n, text in enumerate(texts)]
    other = [{"question": q, "gold": 1} for q in (texts[0].upper(), frame.format("Jo", 5, "pens"))]
    paths = str(save(tmp_path, jsonl(mine))), str(save(tmp_path, jsonl(other), "other.jsonl"))
    found = cli("suite", "check", paths[0], "--against", paths[1], "--json").json["findings"]
    assert [(finding["kind"], finding["case_ids"]) for finding in found] == [
        ("question-overlap", ["0"]),
        ("template-overlap", ["1"]),
    ]


def test_the_file_options_reach_the_reader(cli, tmp_path):
    path = str(save(tmp_path, "Frage:Lösung\nQ?:1,250\nR?:x\n".encode("cp850")))
    flags = ["--map", "question=Frage,gold=Lösung", "--delimiter", ":", "--encoding", "cp850"]
    result = cli("suite", "check", path, *flags, "--decimal", "comma", "--skip-invalid", "--json")
    assert (result.json["cases"], result.json["skipped"]) == (1, 1)
    assert ":3: gold" in result.err
    for bad in ("--map", "gold"), ("--map", "x=y"), ("--encoding", "hex"), ("--decimal", "x"):
        result = cli("suite", "check", path, *bad)
        assert result.code == 2 and bad[0] in result.err
