"""Everything that the API dump lists for a value type gives what GDScript gives."""

import copy
import keyword
import operator

import godot
import pytest

from engine.binding.values.samples import (
    API,
    NEEDS_NETWORK,
    VALUE_TYPES,
    gdscript,
    judge,
    receiver,
    sample,
    shown,
)

every_type = pytest.mark.parametrize("name", VALUE_TYPES)
LETTERS = "abcdefghi"
ENGINE_COMPLAINTS = r"\A(ERROR|WARNING): "  # about samples that make no sense to a function
LEFT_OUT = ("shuffle", "pick_random", *NEEDS_NETWORK)
OPERATORS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": operator.mod,
    "unary-": operator.neg,
    "unary+": operator.pos,
    "not": operator.not_,
    "in": lambda item, container: item in container,
}


def arguments(function, variant, count=None):
    listed = function.get("arguments", [])[:count]
    return [sample(each["type"], variant + place) for place, each in enumerate(listed)]


@pytest.mark.parametrize("name", ["Nil", "bool", "int", "float", "Object", *VALUE_TYPES])
def test_a_value_crosses_both_ways(name, node):
    annotation = "Variant" if name == "Nil" else name
    echo = gdscript(f"var kept: {annotation}\nfunc echo(x: {annotation}): return x")
    value = sample(name)
    echo.kept = value
    node.set_meta("kept", [value])
    through_python = godot.Callable(lambda x: x).call(value)
    for back in (echo.echo(value), echo.kept, node.get_meta("kept")[0], through_python):
        assert back == value
        assert type(back) is type(value)
        assert shown(back) == shown(value)


@every_type
def test_constructors(name, engine_log):
    engine_log.allow(ENGINE_COMPLAINTS)
    forms = VALUE_TYPES[name]["constructors"]
    calls = [f"return {name}({', '.join(LETTERS[: len(f.get('arguments', []))])})" for f in forms]
    for form, expected in zip(forms, judge(calls), strict=True):
        values = arguments(form, 0)
        if name == "Color" and values and isinstance(values[0], str):
            values[0] = "teal"
        if name in ("Array", "Dictionary") and len(values) > 1:
            untyped = [0, godot.StringName(""), None]
            values[1:] = [godot.TYPE_INT, *untyped[1:]] if name == "Array" else untyped * 2
        if name.startswith("Packed") and values and isinstance(values[0], godot.Array):
            values = [godot.Array(sample(name))]
        made = getattr(godot, name)(*values)
        assert shown(made) == shown(expected(*values)), form
        names = [each["name"] for each in form.get("arguments", [])]
        if len(names) > 1 and name != "Dictionary":  # whose keywords are its keys
            names = [f"{each}_" if keyword.iskeyword(each) else each for each in names]
            assert getattr(godot, name)(**dict(zip(names, values, strict=True))) == made


@pytest.mark.parametrize("name", ["int", "float", *VALUE_TYPES])
def test_operators(name):
    entry = next(each for each in API["builtin_classes"] if each["name"] == name)
    listed = [
        each
        for each in entry["operators"]
        if each["name"] in OPERATORS
        and (name in VALUE_TYPES or each.get("right_type") in VALUE_TYPES)
    ]
    bodies = [
        f"return a {each['name']} b"
        if "right_type" in each
        else f"return {each['name'].removeprefix('unary')} a"
        for each in listed
    ]
    wrong = []
    for each, expected in zip(listed, judge(bodies), strict=True):
        right = each.get("right_type")
        if name == right == "StringName" and each["name"] in ("<", "<=", ">", ">="):
            continue  # the engine orders these by their addresses in memory
        for variants in ((0, 0), (0, 1), (1, 0), (1, 1)):
            values = [receiver(name, sample(name, variants[0]))]
            if right:
                values.append(None if right == "Variant" else sample(right, variants[1]))
            if each["name"] == "in" and name == "float" and right.startswith("Packed"):
                values[0] = 3.0  # GDScript also finds 3.5 among whole numbers
            if each["name"] == "%" and name.startswith("String"):
                count = len(values[1]) if right == "Array" else 1
                values[0] = receiver(name, "<%s>" * count)
            if shown(OPERATORS[each["name"]](*values)) != shown(expected(*values)):
                wrong.append((each["name"], values))
    assert listed
    assert wrong == []


@every_type
def test_members_and_constants(name):
    entry, cls = VALUE_TYPES[name], getattr(godot, name)
    members = entry.get("members", [])
    bodies = [f"var old = a.{m['name']}; a.{m['name']} = b; return [old, a]" for m in members]
    for member, expected in zip(members, judge(bodies), strict=True):
        value, part = sample(name), sample(member["type"], 1)
        old = getattr(value, member["name"])
        setattr(value, member["name"], part)
        assert shown([old, value]) == shown(expected(sample(name), part)), member
    names = [each["name"] for each in entry.get("constants", [])]
    names += [each["name"] for enum in entry.get("enums", []) for each in enum["values"]]
    (expected,) = judge([f"return [{', '.join(f'{name}.{each}' for each in names)}]"])
    assert shown([getattr(cls, each) for each in names]) == shown(expected())


@pytest.mark.parametrize("name", [n for n, e in VALUE_TYPES.items() if "indexing_return_type" in e])
def test_items(name):
    if name == "String":
        assert sample(name)[4] == judge(["return a[4]"])[0](sample(name))
        return
    (expected,) = judge(["var old = a[b]; a[b] = c; return [old, a]"])
    for key in (2, "b") if name == "Dictionary" else (0, 1):
        value, item = sample(name), sample(VALUE_TYPES[name]["indexing_return_type"], 1)
        old = value[key]
        value[key] = item
        assert shown([old, value]) == shown(expected(sample(name), key, item))
    for key in ("z",) if name == "Dictionary" else (len(value), -len(value) - 1):
        with pytest.raises(LookupError):
            value[key]
    if name != "Dictionary":
        assert list(value) == [value[place] for place in range(-len(value), 0)]
        assert list(reversed(value)) == list(value)[::-1]


@every_type
def test_methods(name, engine_log):
    engine_log.allow(ENGINE_COMPLAINTS)
    cases = []
    for method in VALUE_TYPES[name].get("methods", []):
        if method["name"] in LEFT_OUT or (name == "StringName" and hasattr(str, method["name"])):
            continue
        listed = method.get("arguments", [])
        for count in {len(listed), sum("default_value" not in each for each in listed)}:
            target = name if method["is_static"] else "a"
            call = f"{target}.{method['name']}({', '.join(LETTERS[1 : count + 1])})"
            body = f"return [{call}, a]" if "return_type" in method else f"{call}; return [null, a]"
            cases.append((method, count, body))
    wrong = []
    for (method, count, _), expected in zip(cases, judge([c[2] for c in cases]), strict=True):
        for variant in (0, 1):
            value = receiver(name, sample(name))
            result = getattr(value, method["name"])(*arguments(method, variant, count))
            if name == "Signal" and method["name"] == "connect":
                value.disconnect(sample("Callable"))
            want = expected(sample(name), *arguments(method, variant, count))
            if name == "Signal" and method["name"] == "connect":
                value.disconnect(sample("Callable"))
            if [shown(result), shown(value)] != [shown(each) for each in want]:
                wrong.append((method["name"], result, value, want))
    assert wrong == []


def test_utility_functions(engine_log):
    engine_log.allow(ENGINE_COMPLAINTS)
    listed = [each for each in API["utility_functions"] if each["category"] == "math"]
    calls = [f"return {f['name']}({', '.join(LETTERS[: len(f['arguments'])])})" for f in listed]
    for function, expected in zip(listed, judge(calls), strict=True):
        kinds = [each["type"].replace("Variant", "float") for each in function["arguments"]]
        values = [sample(kind, place) for place, kind in enumerate(kinds)]
        assert shown(getattr(godot, function["name"])(*values)) == shown(expected(*values)), (
            function
        )


@pytest.mark.parametrize("name", sorted({*VALUE_TYPES} - {"RID", "Callable", "Signal"}))
def test_a_value_survives_repr_and_copying(name):
    value = sample(name)
    names = {each: getattr(godot, each) for each in VALUE_TYPES}
    assert eval(repr(value), names) == value
    assert shown(copy.copy(value)) == shown(copy.deepcopy(value)) == shown(value)
