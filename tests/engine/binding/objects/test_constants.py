"""The constants that the binding writes out are the engine's."""

import godot
from godot._api import constants, variant_types

OWNERS = ["Node", "ResourceFormatLoader", "ScriptLanguageExtension", "EditorExportPlatform"]


def test_each_constant_has_the_engines_value():
    ours = {name: value for name, value in vars(constants).items() if name.isupper()}
    owners = [godot, *(getattr(godot, name) for name in OWNERS)]
    theirs = {name: getattr(each, name) for each in owners for name in ours if hasattr(each, name)}
    assert ours == theirs


def test_each_variant_type_has_the_engines_number():
    theirs = [godot.type_string(number) for number in range(1, godot.TYPE_MAX)]
    assert list(variant_types.TYPE_NAMES[1 : variant_types.VOID]) == theirs
