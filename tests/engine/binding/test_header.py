"""The C core's own declarations, held against the header and the API that the engine dumps."""

import json
import re
import subprocess

import pytest

from harness import CHECKOUT

NATIVE = CHECKOUT / "addons/godot_python/native"
OURS = re.sub(r"/\*.*?\*/", "", (NATIVE / "engine.h").read_text(), flags=re.DOTALL)
CORE = "\n".join(path.read_text() for path in NATIVE.glob("*/*.c"))
ENUM_PREFIXES = {"V_": "VARIANT_TYPE_", "OP_": "VARIANT_OP_"}
FUNCTION_TYPE = r"([\w *]+?)\(\*(\w+)\)\((.*?)\);"
# Our function types that the engine hands out, each with its name there.
HANDED_OUT = {
    "EngineLookup": "InterfaceGetProcAddress",
    "Converter": "VariantFromTypeConstructorFunc",
    "Constructor": "PtrConstructor",
    "Destructor": "PtrDestructor",
    "InternalGetter": "VariantGetInternalPtrFunc",
    "Evaluator": "PtrOperatorEvaluator",
    "BuiltinMethod": "PtrBuiltInMethod",
    "UtilityFunction": "PtrUtilityFunction",
    "MemberGetter": "PtrGetter",
    "MemberSetter": "PtrSetter",
}


@pytest.fixture
def api(checkout):
    return json.loads((checkout.path / ".venv/godot_python/extension_api.json").read_text())


def signature(result, parameters):
    """The types of the result and of the parameters, without their names."""
    types = [each.strip() for each in parameters.split(",") if each.strip()]
    return [result.strip(), *(re.sub(r"(?<=[ *])\w+$", "", each) for each in types)]


def function_types(header):
    found = re.findall(f"typedef {FUNCTION_TYPE}", header)
    return {name: signature(result, rest) for result, name, rest in found}


def same_signature(label, ours, theirs):
    """C conditions: each value has the same size, and travels in the same kind of register."""
    assert len(ours) == len(theirs), label
    for mine, its in zip(ours, theirs, strict=True):
        if "void" in (mine, its):
            assert mine == its, label
        else:
            yield label, f"sizeof({mine}) == sizeof({its}) && KIND({mine}) == KIND({its})"


def functions(header):
    theirs = function_types(header)
    interface = dict(re.findall(r"@name (\w+)\n.*?\*/\s*typedef [^(]+\(\*(\w+)", header, re.DOTALL))
    listed = re.findall(r"X\((.+?), (\w+), \((.*)\)\)", OURS)
    assert len(listed) > 50
    for result, name, parameters in listed:
        yield from same_signature(name, signature(result, parameters), theirs[interface[name]])
    for name, its_name in HANDED_OUT.items():
        yield from same_signature(
            name, function_types(OURS)[name], theirs[f"GDExtension{its_name}"]
        )


def structs(header):
    header = re.sub(r"/\*.*?\*/|//[^\n]*", "", header, flags=re.DOTALL)
    theirs = function_types(header)
    bodies = {n: body for body, n in re.findall(r"typedef struct \{([^{}]*)\} (\w+);", header)}
    for old, new in re.findall(r"typedef (\w+) (\w+);", header):
        bodies.setdefault(new, bodies.get(old))
    listed = re.findall(r"typedef struct \{([^{}#]*)\} (\w+);", OURS)
    assert len(listed) >= 8
    for body, name in listed:
        its = f"GDExtension{name}"
        yield name, f"sizeof({name}) == sizeof({its})"
        for line in body.strip().splitlines():
            inline = re.search(FUNCTION_TYPE, line)
            field = inline[2] if inline else re.search(r"(\w+);", line)[1]
            label = f"{name}.{field}"
            yield label, f"offsetof({name}, {field}) == offsetof({its}, {field})"
            yield label, f"sizeof((({name} *)0)->{field}) == sizeof((({its} *)0)->{field})"
            ours = signature(inline[1], inline[3]) if inline else None
            if ours := ours or function_types(OURS).get(line.split()[0]):
                its_type = re.search(rf"(\w+) {field};", bodies[its])[1]
                yield from same_signature(label, ours, theirs[its_type])


def enums():
    names = re.findall(r"\b[A-Z]\w+", " ".join(re.findall(r"enum \{(.*?)\}", OURS, re.DOTALL)))
    assert len(names) > 55
    for name in names:
        prefix = name.partition("_")[0] + "_"
        its = name.replace(prefix, ENUM_PREFIXES.get(prefix, prefix), 1)
        yield name, f"(int){name} == (int)GDEXTENSION_{its}"


def test_our_header_agrees_with_the_engines(make_project):
    project = make_project({})
    project.run("--dump-gdextension-interface")
    header = (project.path / "gdextension_interface.h").read_text()
    conditions = [*functions(header), *structs(header), *enums()]
    lines = [
        '#include "engine.h"\n#include "gdextension_interface.h"',
        "#define KIND(type) __builtin_classify_type(*(__typeof__(type) *)0)",
        *(f'_Static_assert({condition}, "{label}");' for label, condition in conditions),
    ]
    (project.path / "agree.c").write_text("\n".join(lines))
    command = ["cc", "-fsyntax-only", f"-I{NATIVE}", str(project.path / "agree.c")]
    compiled = subprocess.run(command, capture_output=True, text=True, check=False)
    assert compiled.returncode == 0, compiled.stderr


def test_the_method_hashes_are_the_engines(api):
    hashes = {
        (cls["name"], method["name"]): method.get("hash")
        for cls in api["classes"]
        for method in cls.get("methods", [])
    }
    used = re.findall(r'method_bind\("(\w+)", "(\w+)", (\d+)\)', CORE)
    assert len(used) >= 5
    assert [hashes[cls, method] for cls, method, _ in used] == [int(row[2]) for row in used]


def test_the_sizes_are_the_engines(api):
    build = next(b for b in api["builtin_class_sizes"] if b["build_configuration"] == "float_64")
    sizes = {each["name"].upper(): each["size"] for each in build["sizes"]}
    table = re.search(r"plain_sizes\[V_VARIANT_MAX\] = \{(.*?)\}", CORE, re.DOTALL)[1]
    ours = {name: int(size) for name, size in re.findall(r"\[V_(\w+)\] = (\d+)", table)}
    plain = [each for each in api["builtin_classes"] if not each["has_destructor"]][4:]
    assert ours == {each["name"].upper(): sizes[each["name"].upper()] for each in plain}
    assert (sizes["VARIANT"], sizes["STRING"], sizes["STRINGNAME"]) == (24, 8, 8)
    assert max(sizes.values()) <= 64  # the core's Storage


def test_the_constructor_numbers_are_the_engines(api):
    def takes(entry, index):
        form = next(each for each in entry["constructors"] if each["index"] == index)
        return [each["type"] for each in form.get("arguments", [])]

    entries = {each["name"]: each for each in api["builtin_classes"][1:]}
    for name, entry in entries.items():
        assert (takes(entry, 0), takes(entry, 1)) == ([], [name])
    assert takes(entries["NodePath"], 2) == ["String"]


def test_the_numbers_of_the_core_are_the_engines(api):
    enums = {v["name"]: v["value"] for each in api["global_enums"] for v in each["values"]}
    assert f"FLAG_NORMAL = {enums['METHOD_FLAG_NORMAL']}," in CORE
    assert f"FLAG_VARARG = {enums['METHOD_FLAG_VARARG']}," in CORE
    shift = enums["PROPERTY_USAGE_NIL_IS_VARIANT"].bit_length() - 1
    assert f"USAGE_NIL_IS_VARIANT = 1 << {shift} " in CORE
