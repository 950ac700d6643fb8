import json

import pytest

from harness.bench import main


@pytest.fixture
def folder(tmp_path):
    rows = {
        "calls": 'Row("call", [9, 2.5, 3], 2, "ns", 1.5, headless=True)',
        "bunnies": 'Row("sprites", 40, 100, "sprites", 0.5, True, release=True)',
    }
    for name, row in rows.items():
        (tmp_path / f"bench_{name}.py").write_text(
            "from harness.bench import Row\n"
            f"def measure(make_project):\n    print('chatter')\n    yield {row}\n"
        )
    return tmp_path


def test_json_is_all_that_reaches_standard_output(folder, capsys):
    main(["calls", "--json"], folder)
    assert json.loads(capsys.readouterr().out) == [
        {"name": "call (drawing left out)", "ours": 3, "peer": 2, "unit": "ns", "ratio": 1.5}
        | {"target": 1.5, "met": True, "spread": {"ours": [2.5, 9], "peer": None}}
    ]


def test_the_table_shows_a_missed_target(folder, capsys):
    main([], folder)
    assert [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()[1:3]] == [
        "sprites (release build) 40 - 100 - sprites 0.4 >= 0.5 NO",
        "call (drawing left out) 3 2.5..9 2 - ns 1.5 <= 1.5 yes",
    ]


@pytest.mark.parametrize(
    "fault",
    [
        "assert False",
        "raise SystemExit",
        "__import__('pytest').fail('the engine logged an error')",
        "yield Row('no peer', 1, 0, 'ms', 1)",
        "yield Row('no rounds', [], 1, 'ms', 1)",
        "yield Row('no number', float('nan'), 1, 'ms', 1)",
    ],
)
def test_a_failing_benchmark_loses_no_other_row(folder, capsys, fault):
    (folder / "bench_broken.py").write_text(
        "from harness.bench import Row\n"
        f"def measure(make_project):\n    yield Row('first', 1, 1, 'ms', 1)\n    {fault}\n"
    )
    with pytest.raises(SystemExit, match=r"lack rows: broken$"):
        main(["--json"], folder)
    names = [row["name"] for row in json.loads(capsys.readouterr().out)]
    assert names == ["first", "sprites (release build)", "call (drawing left out)"]


def test_an_unknown_name_lists_the_known_ones(folder, capsys):
    with pytest.raises(SystemExit):
        main(["cals"], folder)
    assert "there are: bunnies, calls" in capsys.readouterr().err
