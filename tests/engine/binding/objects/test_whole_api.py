"""Every class, method, property, enum and singleton of the API dump."""

import enum
import keyword

import godot
import pytest
from godot import ClassDB, Engine
from godot._api import signatures
from godot._objects.classes import engine_class
from godot._values import conversion

from engine.binding.values.samples import API, shown

CLASSES = {each["name"]: each for each in API["classes"]}
SINGLETONS = {each["name"] for each in API["singletons"]}


def spelled(name):
    return f"{name}_" if keyword.iskeyword(name) else name


def lineage(name):
    return [CLASSES[name], *lineage(CLASSES[name].get("inherits"))] if name else []


def test_every_class_builds_with_its_parent_constants_and_enums():
    for name, entry in CLASSES.items():
        cls = engine_class(name)
        assert cls.__name__ == name
        assert name == "Object" or cls.__base__ is engine_class(entry["inherits"])
        assert name in SINGLETONS or getattr(godot, name) is cls
        for constant in entry.get("constants", []):
            assert getattr(cls, constant["name"]) == constant["value"]
        for each in entry.get("enums", []):
            members = getattr(cls, each["name"])
            assert issubclass(members, enum.IntFlag if each["is_bitfield"] else enum.IntEnum)
            for value in each["values"]:
                assert getattr(cls, value["name"]) == members[value["name"]] == value["value"]


def test_every_global_name_resolves():
    names = {}
    exec("from godot import *", names)
    assert {"Node", "Vector2", "Input", "OK", "Key", "lerp", "exposed"} <= names.keys()
    assert not {"print", "max", "str", "abs"} & names.keys()
    for each in API["global_enums"]:
        for value in each["values"]:
            assert names[value["name"]] == value["value"]
    for function in API["utility_functions"]:
        assert getattr(godot, function["name"]).__name__ == function["name"]
    for name in SINGLETONS:
        if name in Engine.get_singleton_list():
            assert names[name] is Engine.get_singleton(name)
            assert isinstance(names[name], engine_class(name))
        else:
            assert not names[name]
            with pytest.raises(AttributeError, match="does not exist in this run"):
                names[name].get_class()


def test_every_method_binds_with_the_engines_own_defaults():
    wrong = []
    for name in filter(ClassDB.class_exists, CLASSES):
        cls = engine_class(name)
        engines = {each["name"]: each for each in ClassDB.class_get_method_list(name, True)}
        for function in CLASSES[name].get("methods", []):
            if function["is_virtual"]:
                continue
            method = getattr(cls, f"_engine_{function['name']}", getattr(cls, function["name"]))
            if not function["is_vararg"]:
                # It is bound first, so this fails otherwise if the engine does not know its hash.
                with pytest.raises(TypeError, match=r"instance of its class|at most"):
                    method(*[None] * 20)
            listed = [each for each in function.get("arguments", []) if "default_value" in each]
            defaults = engines[function["name"]]["default_args"] if listed else []
            for each, expected in zip(listed, defaults, strict=True):
                _, _, kind, *_, default = signatures.parameter(each)
                ours = conversion.convert(default, kind)
                theirs = godot.type_convert(expected, kind) if kind else expected
                if ours != theirs and ours != pytest.approx(theirs, rel=1e-7):
                    wrong.append((name, function["name"], each["name"], ours, theirs))
    assert wrong == []


def test_every_property_reads_as_the_engine_does_and_takes_its_own_value(engine_log):
    engine_log.allow(r"\A(ERROR|WARNING): ")  # many need a tree, a display or a set-up first
    wrong, count = [], 0
    for name, entry in CLASSES.items():
        if entry["api_type"] != "core" or not entry["is_instantiable"] or name in SINGLETONS:
            continue
        ancestors = lineage(name)
        if any(each["name"] in SINGLETONS | {"MainLoop"} for each in ancestors):
            continue
        if name.endswith("Extension"):
            continue
        target = engine_class(name)()
        # An ancestor that can be built is checked in its own turn.
        own = [entry, *(each for each in ancestors if not each["is_instantiable"])]
        for each in (each for owner in own for each in owner.get("properties", [])):
            attribute = spelled(each["name"])
            try:
                value = getattr(target, attribute)
                assert shown(value) == shown(target.get(each["name"])), value
                if "setter" in each:
                    setattr(target, attribute, value)
            except Exception as error:
                wrong.append(f"{name}.{attribute}: {error!r}")
            count += 1
        for each in entry.get("signals", []):
            if getattr(target, each["name"]) != godot.Signal(target, each["name"]):
                wrong.append(f"{name}.{each['name']} is no signal")
        if not entry["is_refcounted"]:
            target.free()
    assert count > 3000
    assert "\n".join(wrong) == ""
