"""What a player would see as broken in the panels and labels on the screen."""

from godot import Button, Control, Label, Panel, PanelContainer, Rect2, RichTextLabel, Vector2

TEXTS = Label, RichTextLabel, Button
PANELS = Panel, PanelContainer
SLACK = 1.0
"""Pixels by which a control may be off."""


def layout_faults(root, *, largest=0.5):
    """A line for each visible panel or text that leaves the screen, cuts its text, or is too big.

    `largest` is the share of the screen that one of them may cover. Those that stand in the world,
    and so scroll with the camera, may leave the screen.
    """
    screen = root.get_viewport().get_visible_rect()
    for kind in (*TEXTS, *PANELS):
        for control in root.find_children("*", kind.__name__, True, False):
            if control.is_visible_in_tree():
                for fault in _faults(control, screen, largest):
                    yield f"{root.get_path_to(control)} {fault}"


def _faults(control, screen, largest):
    rect = _rect(control)
    if control.get_canvas_layer_node() and not screen.grow(SLACK).encloses(rect):
        yield f"leaves the screen: {rect}"
    if rect.get_area() > largest * screen.get_area():
        yield f"covers too much: {rect}"
    if isinstance(control, PanelContainer):
        spare = control.size - control.get_combined_minimum_size()
        if spare.y > SLACK and control.anchor_top == control.anchor_bottom:
            yield f"is {spare.y:g} pixels higher than what it holds"
    if (panel := _panel_of(control)) and not _rect(panel).grow(SLACK).encloses(rect):
        yield f"leaves its panel: {rect}"
    if _cuts_its_text(control):
        yield f"cuts its text: {rect}"


def _rect(control):
    return control.get_global_transform_with_canvas() * Rect2(Vector2(), control.size)


def _panel_of(control):
    while isinstance(control := control.get_parent(), Control):
        if isinstance(control, PANELS):
            return control
    return None


def _cuts_its_text(control):
    if isinstance(control, RichTextLabel):
        spare = control.size.x - control.get_content_width()
        return min(spare, control.size.y - control.get_content_height()) < -SLACK
    if isinstance(control, Label) and control.text:
        return control.get_visible_line_count() < control.get_line_count()
    return False
