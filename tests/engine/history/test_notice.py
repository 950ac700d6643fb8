"""The corner of the screen in which a GridHistory speaks."""

from godot import Control

from tilestep.nodes._ui.notice import Notice


async def test_a_notice_fits_its_text_with_no_container(node, frames):
    notice = Notice()
    node.add_child(notice)
    widths = []
    for text in ("The save is cut short", "Saved"):
        notice.say(text)
        await frames(1)
        widths.append(notice.label.size.x)
    assert notice.visible and widths[0] > widths[1] > 0
    assert notice.label.mouse_filter == Control.MOUSE_FILTER_IGNORE
    # Debian's release template logs errors for each child of a container that is freed.
    assert not notice.find_children("*", "Container", True, False)
