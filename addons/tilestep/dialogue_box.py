from godot import exposed

from tilestep import nodes


@exposed(class_name="DialogueBox", icon="res://addons/tilestep/icons/dialogue_box.svg")
class DialogueBox(nodes.DialogueBox):
    """Shows dialogues, and takes answers by keyboard, gamepad and mouse."""
