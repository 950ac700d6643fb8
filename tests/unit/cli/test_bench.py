import json

import pytest

from harness.bench import main


@pytest.fixture
def folder(tmp_path):
    rows = {
        "calls": 'Row("call", 3, 2, "ns", 1.5)',
        "bunnies": 'Row("sprites", 40, 100, "sprites", 0.5, higher_is_better=True)',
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
        dict(name="call", ours=3, peer=2, unit="ns", ratio=1.5, target=1.5, met=True)  # noqa: C408
    ]


def test_the_table_shows_a_missed_target(folder, capsys):
    main([], folder)
    assert [line.split() for line in capsys.readouterr().out.splitlines()[1:]] == [
        ["sprites", "40", "100", "sprites", "0.40", ">=", "0.5", "NO"],
        ["call", "3", "2", "ns", "1.50", "<=", "1.5", "yes"],
    ]


def test_an_unknown_name_lists_the_known_ones(folder, capsys):
    with pytest.raises(SystemExit):
        main(["cals"], folder)
    assert "there are: bunnies, calls" in capsys.readouterr().err
