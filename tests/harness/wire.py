"""Variants as the engine's debugging connection carries them."""

import io
import struct

NIL, BOOL, INT, FLOAT, STRING, STRING_NAME, NODE_PATH, RID, OBJECT = 0, 1, 2, 3, 4, 21, 22, 23, 24
CALLABLE, SIGNAL, DICTIONARY, ARRAY, PACKED_STRINGS = 25, 26, 27, 28, 34
WIDE = 1 << 16
# From Vector2 to Color, which are read as tuples.
_PLAIN = "2f 2i 4f 4i 3f 3i 6f 4f 4i 4f 4f 6f 9f 12f 16f 4f".split()  # noqa: SIM905
_PACKED = {30: "i", 31: "q", 32: "f", 33: "d", 35: "2f", 36: "3f", 37: "4f", 38: "4f"}


class ObjectId(int):
    """An object travels as its id."""


def encode(value):
    if isinstance(value, bool):
        return struct.pack("<II", BOOL, value)
    if isinstance(value, int):
        return struct.pack("<Iq", INT | WIDE, value)
    if isinstance(value, str):
        text = value.encode()
        return struct.pack("<II", STRING, len(text)) + text + bytes(-len(text) % 4)
    return struct.pack("<II", ARRAY, len(value)) + b"".join(map(encode, value))


def decode(data):
    return _Reader(data).variant()


class _Reader(io.BytesIO):
    def numbers(self, layout):
        found = struct.unpack(f"<{layout}", self.read(struct.calcsize(f"<{layout}")))
        return found if len(found) > 1 else found[0]

    def text(self):
        size = self.numbers("I")
        return self.read(size + -size % 4)[:size].decode().rstrip("\0")

    def skip_element_type(self, kind):
        if kind:
            self.numbers("I") if kind == 1 else self.text()

    def variant(self):
        header = self.numbers("I")
        kind, is_wide = header & 0xFF, header & WIDE
        if kind in (NIL, CALLABLE):
            return None
        if kind == BOOL:
            return bool(self.numbers("I"))
        if kind in (INT, FLOAT):
            return self.numbers(("iq" if kind == INT else "fd")[bool(is_wide)])
        if kind in (STRING, STRING_NAME):
            return self.text()
        if kind < STRING_NAME:
            return self.numbers(_PLAIN[kind - STRING - 1])
        if kind == NODE_PATH:
            names, subnames, is_absolute = self.numbers("3I")
            count = names % 2**31 + subnames
            return "/" * is_absolute + "/".join(self.text() for _ in range(count))
        if kind in (RID, OBJECT):
            return ObjectId(self.numbers("q"))
        if kind == SIGNAL:
            return self.text(), self.numbers("q")
        return self.container(kind, header)

    def container(self, kind, header):
        self.skip_element_type(header >> 16 & 3)
        self.skip_element_type(header >> 18 & 3)
        count = range(self.numbers("I"))
        if kind == DICTIONARY:
            return {self.variant(): self.variant() for _ in count}
        if kind == ARRAY:
            return [self.variant() for _ in count]
        if kind == PACKED_STRINGS:
            return [self.text() for _ in count]
        if kind in _PACKED:
            return [self.numbers(_PACKED[kind]) for _ in count]
        return self.read(len(count) + -len(count) % 4)[: len(count)]
