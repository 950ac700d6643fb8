"""The stubs that set-up wrote declare what exists at run time, and nothing else."""

import ast
import enum
import inspect
import keyword
import sysconfig
from functools import cache
from pathlib import Path

import godot
from godot._api import dump
from godot._objects.classes import engine_class

# Python's own, which the stubs inherit from typeshed's Sequence and Mapping.
INHERITED = {"setdefault", "update", "pop", "popitem"}


@cache
def stubs():
    file = Path(sysconfig.get_path("purelib"), "godot-stubs", "__init__.pyi")
    return declared(ast.parse(file.read_text(encoding="utf-8")).body)


def declared(body):
    found = {}
    for statement in body:
        match statement:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                found[name] = statement
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                found[name] = statement
    return found


def public(names):
    return {name for name in names if not name.startswith("_")}


def class_stub(name):
    return stubs()[f"_{name}" if name in dump.index().singletons else name]


def test_the_module_has_the_same_names():
    assert public(stubs()) == set(dir(godot))
    assert set(ast.literal_eval(stubs()["__all__"].value)) == set(godot.__all__)


def test_every_class_has_the_same_members():
    differences = {}
    for name in dump.index().classes:
        real, written = engine_class(name), declared(class_stub(name).body)
        own = public(dir(real) if name == "Object" else vars(real))
        virtuals = {m["name"] for m in dump.entry(name).get("methods", ()) if m["is_virtual"]}
        spellable = {n for n in own | virtuals if n.isidentifier() and not keyword.iskeyword(n)}
        if different := (spellable - set(written)) | (set(written) - set(dir(real))):
            differences[name] = different
    assert len(dump.index().classes) > 900
    assert differences == {}


def test_every_value_type_has_the_same_members():
    differences = {}
    for name in dump.index().value_types:
        real, written = getattr(godot, name), set(declared(stubs()[name].body))
        for base in stubs()[name].bases:
            if parent := stubs().get(ast.unparse(base).partition("[")[0]):
                written |= set(declared(parent.body)) - {"__buffer__"}
        inherited = set(dir(str)) if issubclass(real, str) else INHERITED
        if different := (public(dir(real)) - written - inherited) | (written - set(dir(real))):
            differences[name] = different
    assert differences == {}


def test_every_enum_has_the_same_members_and_values():
    index = dump.index()
    owners = [(godot, stubs()), (godot.Variant, declared(stubs()["Variant"].body))]
    owners += [(engine_class(n), declared(class_stub(n).body)) for n in index.classes]
    owners += [(getattr(godot, n), declared(stubs()[n].body)) for n in index.value_types]
    count = 0
    for owner, written in owners:
        for name, stub in written.items():
            if isinstance(stub, ast.ClassDef) and "_enum." in "".join(map(ast.unparse, stub.bases)):
                real, values = getattr(owner, name), {}
                for member, line in declared(stub.body).items():
                    is_alias = isinstance(line.value, ast.Name)
                    value = values[line.value.id] if is_alias else ast.literal_eval(line.value)
                    values[member] = value
                assert values.keys() == real.__members__.keys(), name
                assert all(v < 0 or real[member] == v for member, v in values.items()), name
                assert issubclass(real, enum.IntFlag) == (stub.bases[0].attr == "IntFlag")
                count += 1
    assert count > 700


def test_the_binding_s_own_functions_have_the_same_parameters():
    for name in ("export", "exposed", "load", "awaited", "is_instance_valid"):
        written = {each.arg for each in ast.walk(stubs()[name].args) if isinstance(each, ast.arg)}
        # The last form of each is the one that leaves out the first argument.
        assert set(inspect.signature(getattr(godot, name)).parameters) - {"type", "cls"} == written


def test_generic_containers_can_annotate_a_script():
    assert godot.Array[int].__origin__ is godot.Array
    assert godot.Dictionary[str, int].__args__ == (str, int)
