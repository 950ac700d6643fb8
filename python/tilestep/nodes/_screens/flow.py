"""The ways between the title and a game: a new one, a load, a recording, and leaving."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from godot import OS, Engine, Node, Object, load, push_error

from ...history import Recording, SaveError, SaveSlot
from .._history.grid_history import GridHistory
from .._history.swap import swap_scene
from .._views.tree import ancestors, later
from .game import nodes_in
from .stack import Stack

AUTOSAVE = "autosave"
_SHOWS_TITLE = "tilestep_shows_title"
"""The metadata by which a scene tells the instance that replaces it how to begin."""
_ARGUMENTS = ("--record", "--watch", "--verify")


def begin(stack: Stack, node: Node) -> None:
    """Show the title, or else start the game, once all the nodes of the scene are set up."""

    def work() -> None:
        if stack.has_begun:
            return
        stack.has_begun = True
        if (title := stack.find("title")) is not None and _shows_title(stack, node):
            title.open()
            _reveal(stack)
        elif _maker(stack) is None:
            _play(stack, "")
        else:
            _maker(stack).grid_make_game(None, reads_arguments=True)
            _when_set_up(stack, partial(_play, stack, ""))

    _when_set_up(stack, work)


def start(stack: Stack, slot: str = "", recording: Recording | None = None) -> None:
    """Fade over to a new game, which then loads a slot or shows a recording."""

    def work() -> None:
        game = stack.game
        if (maker := _maker(stack)) is not None:
            maker.grid_make_game(recording)
        elif recording is not None and game and game.history:
            stack.close_from(0)
            game.history.watch(recording)
        elif game is not None and game.world.ticks_played and not slot:
            _renew(stack, shows_title=False)
        _when_set_up(stack, partial(_play, stack, slot))

    stack.has_begun = True
    _in_the_dark(stack, work)


def load_slot(stack: Stack, slot: str) -> None:
    """Load into the game that is being played, or else start one from the slot."""
    if stack.game is None or stack.find("title") in stack.open:
        start(stack, slot)
    elif _loads(stack, slot):
        stack.close_from(0)


def to_title(stack: Stack) -> None:
    """End the game, and fade over to the title."""

    def show() -> None:
        stack.close_from(0)
        if (title := stack.find("title")) is not None:
            title.open()
        _reveal(stack)

    def work() -> None:
        if (maker := _maker(stack)) is not None:
            maker.end_game()
        elif stack.game is not None:
            _renew(stack, shows_title=True)
        _when_set_up(stack, show)

    stack.has_begun = True
    _in_the_dark(stack, work)


def quit_game(stack: Stack) -> None:
    """Fade out, and end the program."""
    _in_the_dark(stack, stack.tree.quit)


def can_quit() -> bool:
    """A page cannot close itself."""
    return not OS.has_feature("web")


def has_saves(stack: Stack) -> bool:
    """Whether the game has a `GridHistory`. The editor shows a screen as if it had."""
    return Engine.is_editor_hint() or _lister(stack) is not None


def saved_games(stack: Stack) -> list[SaveSlot]:
    """The slots, the newest first. Raises `SaveError`."""
    lister = None if Engine.is_editor_hint() else _lister(stack)
    return [] if lister is None else lister()


def save(stack: Stack, slot: str, *, soon: bool = False) -> None:
    """Write a slot. Unless the game describes its saves itself, it has the floor's name."""
    if (game := stack.game) is not None and game.history is not None:
        saves = game.history.saves
        (saves.save_soon if soon else saves.save)(slot, {"floor": game.floor} | saves.info)


def autosave(stack: Stack, *, soon: bool = False) -> None:
    """Keep a game that has begun and has not ended. Unless `soon`, raises `SaveError`."""
    game = stack.game
    if game is None or game.is_watched or not game.world.ticks_played:
        return
    ends = (it for it in stack.members if it.grid_role.startswith("end ") and stack.uses(it))
    if not any(it.is_due() for it in ends):
        save(stack, AUTOSAVE, soon=soon)


def _maker(stack: Stack) -> Any:
    """The `GameScreens`, if it makes the game from a scene."""
    screens = stack.find("all")
    return screens if screens is not None and screens.game_scene is not None else None


def _lister(stack: Stack) -> Callable[[], list[SaveSlot]] | None:
    if (game := stack.game) is not None:
        return None if game.history is None else game.history.saves.slots
    return None if (maker := _maker(stack)) is None else maker.grid_lister


def _shows_title(stack: Stack, node: Node) -> bool:
    if stack.game is not None and stack.game.is_watched:
        return False
    for above in (node, *ancestors(node)):
        if above.has_meta(_SHOWS_TITLE):
            return bool(above.get_meta(_SHOWS_TITLE))
    options = (str(it).partition("=")[0] for it in OS.get_cmdline_user_args())
    return not (Engine.has_meta("tilestep_play_from") or any(it in _ARGUMENTS for it in options))


def _play(stack: Stack, slot: str) -> None:
    if not slot or _loads(stack, slot):
        stack.close_from(0)
        if (screens := stack.find("all")) is not None:
            screens.grid_started()
    elif (maker := _maker(stack)) is not None:
        maker.end_game()
    _reveal(stack)


def _loads(stack: Stack, slot: str) -> bool:
    if (game := stack.game) is None or game.history is None:
        push_error(f"the slot {slot} cannot be loaded: add a GridHistory to the game")
        return False
    try:
        game.history.saves.load(slot)
    except SaveError as error:
        if screen := stack.open[-1] if stack.open else stack.find("title"):
            screen.open()
            screen.tell("This save cannot be loaded", error.faults[0].cause)
        else:
            push_error(str(error))
        return False
    game.history.grid_say("Loaded")
    return True


def _renew(stack: Stack, *, shows_title: bool) -> None:
    """Replace the world's scene. Screens that lie in it go with it, and the new ones take over."""
    assert stack.game is not None
    node = stack.game.node
    if (scene := node.grid_binding.host().scene_root()) is None:
        push_error(f"{node.name} is in no saved scene, so the game cannot begin anew")
        return
    fresh = load(scene.scene_file_path).instantiate()
    fresh.set_meta(_SHOWS_TITLE, shows_title)
    for history in nodes_in(fresh, GridHistory):
        history.reads_arguments = False
    swap_scene(scene, fresh)


def _in_the_dark(stack: Stack, work: Callable[[], object]) -> None:
    def then() -> None:
        if stack.members:
            work()
            stack.wait(-1)

    stack.wait(1)
    if (screens := stack.find("all")) is None:
        later(stack.members[0], then)
    else:
        screens.cover().connect(then)


def _reveal(stack: Stack) -> None:
    if (screens := stack.find("all")) is not None:
        screens.reveal()


def _when_set_up(stack: Stack, work: Callable[[], object]) -> None:
    """Hold the game until a frame has begun after all deferred calls, in which nodes set up."""

    def then() -> None:
        if stack.members:
            work()
            stack.wait(-1)

    if stack.members:
        stack.wait(1)
        later(
            stack.tree.root, lambda: stack.tree.process_frame.connect(then, Object.CONNECT_ONE_SHOT)
        )
