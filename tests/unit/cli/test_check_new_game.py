"""`check` in a new game, whose tile file uses names that its TileSet has too."""

import pytest

from tilestep import DataError, check_file
from tilestep.cli._projects import project_files


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [("rules.yaml", "  plate:", "  plait:"), ("tiles.yaml", "up: hero_up,", "up: hero_pu,")],
)
def test_a_misspelt_tile_name_is_the_one_fault(tmp_path, name, right, wrong):
    for path, content in project_files("game").items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(content)
    file = tmp_path / "data" / name
    assert check_file(file)
    file.write_text(file.read_text().replace(right, wrong))
    with pytest.raises(DataError) as raised:
        check_file(file)
    [fault] = raised.value.faults
    assert "unknown tile" in fault.cause
