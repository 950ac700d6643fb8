"""What is released stays: public_api.txt lists it. See docs/testing.md on adding to the list.

What `godot` adds to the engine's names is held by tests/engine/binding/scripts/test_own_names.py.
"""

import ast
import dataclasses
import importlib
import inspect
import re

import pytest

import tilestep
from harness import api_list, api_source

PACKAGES = {package.name: package for package in api_source.packages()}
RULES = sorted(PACKAGES.keys() - {"tilestep", "tilestep.cli", "tilestep.nodes"})


@pytest.fixture(scope="module")
def current():
    return api_list.current()


def test_nothing_that_was_released_is_gone_or_changed(current):
    assert sorted(set(api_list.released()) - set(current)) == []


def test_all_that_is_public_is_listed(current):
    new = sorted(set(current) - set(api_list.released()))
    assert new == [], "make these private, or run `.venv/bin/python tests/harness/api_list.py`"


@pytest.mark.parametrize("name", PACKAGES)
def test_each_public_name_and_member_has_a_docstring(name):
    entries = api_source.entries(PACKAGES[name])
    assert [f"{entry.place}: {entry.name}" for entry in entries if not entry.documented] == []


@pytest.mark.parametrize("name", RULES)
def test_tilestep_has_all_that_its_packages_export(name):
    package = importlib.import_module(name)
    assert set(package.__all__) <= set(tilestep.__all__)
    assert all(getattr(tilestep, each) is getattr(package, each) for each in package.__all__)


def test_the_only_public_modules_are_the_packages():
    folders = [package.path.parent for package in PACKAGES.values()]
    assert [path for folder in folders for path in folder.glob("[!_]*.py")] == []


def marked_internal(kind):
    """The members that a class's source keeps out of the promises."""
    _, source = api_source.module(kind.__module__).find(kind.__name__)
    nodes = filter(api_source.is_internal, ast.walk(source))
    return {name.removeprefix("self.") for node in nodes for name in api_source.names_of(node)}


def test_the_source_tells_of_every_member_that_the_classes_have():
    listed = {entry.name for each in PACKAGES.values() for entry in api_source.entries(each)}
    missed = []
    for name in tilestep.__all__:
        bases = getattr(getattr(tilestep, name), "__mro__", ())
        ours = [base for base in bases if base.__module__.startswith("tilestep.")]
        for member in {key for base in ours for key in vars(base) if not key.startswith("_")}:
            marked = any(member in marked_internal(base) for base in ours)
            if not marked and not any(f"{base.__name__}.{member}" in listed for base in ours):
                missed.append(f"{name}.{member}")
    assert missed == []


def test_the_source_tells_the_order_of_each_records_fields(current):
    lines = {line for _, line in current}
    for name in set(tilestep.__all__) - api_source.RECEIVED:
        kind = getattr(tilestep, name)
        if dataclasses.is_dataclass(kind) and "__init__" in vars(kind):
            (line,) = (line for line in lines if line.startswith(f"{name}.__init__("))
            told = re.findall(r"(?:\(|, )([a-z_]+)(?=[,=)])", line)
            assert told == list(inspect.signature(kind).parameters), line


SAMPLE = '''
LIMIT = 3
class Base:
    def hidden_base_method(self, a, *, b=LIMIT):
        """Told."""
class Thing(Base, hooks=("on_go",)):
    """It has a `size`."""
    def __init__(self):
        self.size, self.secret, self._own = 1, 2, 3
    @property
    def bare(self) -> int: ...
'''


def test_the_reader_sees_signatures_bases_hooks_and_missing_docstrings(tmp_path, monkeypatch):
    (tmp_path / "sample.py").write_text(SAMPLE)
    monkeypatch.setattr(api_source, "SOURCE", tmp_path)
    sample = api_source.Module("sample", tmp_path / "sample.py")
    entries = api_source.class_entries("Thing", *sample.find("Thing"), public={"Thing"})
    assert {str(entry): entry.documented for entry in entries} == {
        "Thing  class": True,
        "Thing.__init__()": True,
        "Thing.bare  read-only": False,
        "Thing.hidden_base_method(a, *, b=3)": True,
        "Thing.secret": False,
        "Thing.size": True,
        "Thing hook on_go": True,
    }
