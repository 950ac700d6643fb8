"""The engine's Variant types, by the numbers that the C core uses."""

TYPE_NAMES = (
    *("Variant", "bool", "int", "float", "String", "Vector2", "Vector2i", "Rect2", "Rect2i"),
    *("Vector3", "Vector3i", "Transform2D", "Vector4", "Vector4i", "Plane", "Quaternion", "AABB"),
    *("Basis", "Transform3D", "Projection", "Color", "StringName", "NodePath", "RID", "Object"),
    *("Callable", "Signal", "Dictionary", "Array", "PackedByteArray", "PackedInt32Array"),
    *("PackedInt64Array", "PackedFloat32Array", "PackedFloat64Array", "PackedStringArray"),
    *("PackedVector2Array", "PackedVector3Array", "PackedColorArray", "PackedVector4Array"),
    *("void", "pointer"),  # not Variants, but signatures have them
)
TYPE_IDS = {name: number for number, name in enumerate(TYPE_NAMES)}

ANY, BOOL, INT, FLOAT, STRING = range(5)
COLOR, STRING_NAME, NODE_PATH, RID, OBJECT, CALLABLE, SIGNAL, DICTIONARY, ARRAY = range(20, 29)
PACKED_BYTES, PACKED_STRINGS, VOID, POINTER = 29, 34, 39, 40

PLAIN = range(STRING + 1, COLOR + 1)  # vectors, rectangles, transforms and colours
PACKED = range(PACKED_BYTES, VOID)


def kind_of(cls: type) -> int:
    """The Variant type of one of the engine's value classes."""
    return TYPE_IDS[cls.__name__]
