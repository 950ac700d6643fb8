"""The API dump, sample values of every type, and GDScript as the judge of results."""

import json

import godot
from godot import Callable, GDScript, Signal, rid_from_int64, str_to_var, typeof, var_to_str

from harness import CHECKOUT

API = json.loads((CHECKOUT / ".venv/godot_python/extension_api.json").read_text())
SCALARS = ("Nil", "bool", "int", "float")
VALUE_TYPES = {each["name"]: each for each in API["builtin_classes"] if each["name"] not in SCALARS}
NEEDS_NETWORK = ("rpc", "rpc_id")

_TEXTS = {
    "Nil": ["null"],
    "Variant": ["2", '"b"'],
    "bool": ["true", "false"],
    "int": ["1", "2", "3"],
    "float": ["0.25", "1.5", "3.0"],
    "String": ['"a/b é.txt"', '"b"', '"12"'],
    "StringName": ['&"a/b é.txt"', '&"b"'],
    "NodePath": ['NodePath("a/b/c:d:e")', 'NodePath("/root")'],
    "Vector2": ["Vector2(0.6, 0.8)", "Vector2(0, -1)", "Vector2(3.5, -4)"],
    "Vector2i": ["Vector2i(7, -9)", "Vector2i(2, 4)"],
    "Vector3": ["Vector3(0.6, 0, 0.8)", "Vector3(0, -1, 0)", "Vector3(1, 2.5, -3)"],
    "Vector3i": ["Vector3i(7, -9, 5)", "Vector3i(2, 4, 3)"],
    "Vector4": ["Vector4(1, 2.5, -3, 4)", "Vector4(0.5, 6, 7, 8)"],
    "Vector4i": ["Vector4i(7, -9, 5, 1)", "Vector4i(2, 4, 3, 6)"],
    "Rect2": ["Rect2(0, 0.5, 3, 4)", "Rect2(1, 2, 5, 6)"],
    "Rect2i": ["Rect2i(0, 1, 3, 4)", "Rect2i(1, 2, 5, 6)"],
    "Transform2D": ["Transform2D(0, 1, -1, 0, 5, 6)", "Transform2D(2, 0, 0, 3, 1, -1)"],
    "Plane": ["Plane(0, 1, 0, 2)", "Plane(0.6, 0, 0.8, -1)"],
    "Quaternion": ["Quaternion(0, 0.6, 0, 0.8)", "Quaternion(0.5, 0.5, 0.5, 0.5)"],
    "AABB": ["AABB(0, -1, 0, 3, 4, 5)", "AABB(1, 1, 1, 6, 7, 8)"],
    "Basis": ["Basis(0, -1, 0, 1, 0, 0, 0, 0, 1)", "Basis(1, 0, 0, 0, 0, -1, 0, 1, 0)"],
    "Transform3D": [
        "Transform3D(0, -1, 0, 1, 0, 0, 0, 0, 1, 4, 5, 6)",
        "Transform3D(1, 0, 0, 0, 0, -1, 0, 1, 0, 1, 2, 3)",
    ],
    "Projection": [
        "Projection(1, 0, 0, 0, 0, 2, 0, 0, 0, 0, -3, -1, 0, 0, -4, 0)",
        "Projection(2, 1, 0, 0, 0, 2, 0, 0, 0, 0, 1, 0, 5, 6, 7, 1)",
    ],
    "Color": ["Color(0.25, 0.5, 0.75, 1)", "Color(1, 0.125, 0.5, 0.5)"],
    "Dictionary": ['{"b": 1, 2: [3]}', '{2: "x", "c": 1.5}'],
    "Array": ["[3, 1, 2, 5]", '[2, "b", 7, 8]'],
    "PackedByteArray": [f"PackedByteArray({str(list(range(1, 25)))[1:-1]})", "PackedByteArray(2)"],
    "PackedStringArray": ['PackedStringArray("c", "b", "a", "d")', 'PackedStringArray("b")'],
}
for _name in ("Int32", "Int64", "Float32", "Float64"):
    _TEXTS[f"Packed{_name}Array"] = [f"Packed{_name}Array({x})" for x in ("3, 1, 2, 5", "2")]
for _name, _width in {"Vector2": 2, "Vector3": 3, "Vector4": 4, "Color": 4}.items():
    _TEXTS[f"Packed{_name}Array"] = [
        f"Packed{_name}Array({str(list(range(_width * rows, 0, -1)))[1:-1]})" for rows in (4, 1)
    ]


def _first(*args):
    return args[0] if args else None


def sample(type_name, variant=0):
    """A new value of that type; `variant` chooses among a few."""
    if type_name in _TEXTS:
        return str_to_var(_TEXTS[type_name][variant % len(_TEXTS[type_name])])
    root = godot.Engine.get_main_loop().root
    return {
        "Object": root,
        "RID": rid_from_int64(7 + variant),
        "Callable": Callable(_first),
        "Signal": Signal(root, "renamed"),
    }[type_name]


def receiver(type_name, value):
    """Strings arrive as `str`, which has none of the engine's methods."""
    return getattr(godot, type_name)(value) if type_name.startswith("String") else value


def gdscript(source):
    """An instance of a GDScript with that source."""
    script = GDScript()
    script.source_code = source
    assert script.reload() == godot.OK
    return script.new()


def judge(bodies, parameters="a, b, c, d, e, f, g, h, i"):
    """A GDScript function for each body. Each takes up to nine arguments: a, b, c and so on."""
    optional = ", ".join(f"{name} = null" for name in parameters.split(", "))
    source = "".join(f"func f{n}({optional}):\n\t{body}\n" for n, body in enumerate(bodies))
    instance = gdscript(source)
    return [lambda *args, n=n: instance.call(f"f{n}", *args) for n in range(len(bodies))]


def shown(value):
    """A value's type and exact content."""
    is_handle = isinstance(value, godot.Object | Callable | Signal)
    return typeof(value), str(value) if is_handle else var_to_str(value)
