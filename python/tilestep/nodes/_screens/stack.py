"""What the screens of one viewport share, and how they find each other."""

from __future__ import annotations

from typing import Any

from godot import Engine, Node, SceneTree, Theme

from ...world import World
from .._layers.world_host import WorldNode, owner_of
from .game import Game, nodes_in

_GROUP = "_tilestep_screens"
_FIRST_LAYER = 110


class Stack:
    """The screens of a viewport. The game is paused while any is open, and the last is in view.

    A member has a `grid_role`. Of those with one role only one is in use: the newest that the game
    has placed, or else the spare that `GameScreens` has made.
    """

    def __init__(self, tree: SceneTree) -> None:
        self.tree = tree
        self.members: list[Any] = []
        self.open: list[Any] = []
        self.has_begun = False
        """Whether the title or a game has been shown, or is about to be."""
        self.is_dark = False
        """Whether the `GameScreens` covers the picture, or has begun to."""
        self._waits = 0
        self._game: Game | None = None
        self._held: World | None = None
        self._was_paused: bool | None = None
        self._focus: Any = None

    @staticmethod
    def join(node: Node) -> Stack:
        """The stack of a node that enters the tree."""
        tree, viewport = node.get_tree(), node.get_viewport()
        others = (it for it in tree.get_nodes_in_group(_GROUP) if it.get_viewport() is viewport)
        stack: Stack = next((it.grid_stack for it in others), None) or Stack(tree)
        node.add_to_group(_GROUP)
        stack.members.append(node)
        return stack

    def leave(self, node: Node) -> None:
        """A member leaves the tree."""
        node.remove_from_group(_GROUP)
        self.members.remove(node)
        if node in self.open:
            self.open.remove(node)
        if not self.members:
            self._waits = 0
        self._hold()

    def find(self, role: str) -> Any:
        """The member that is in use for a role, or None."""
        found = [it for it in self.members if it.grid_role == role]
        return min(reversed(found), key=lambda it: it.grid_is_spare, default=None)

    def uses(self, member: Any) -> bool:
        """Whether a member is in use."""
        return not member.grid_role or self.find(member.grid_role) is member

    def theme_for(self, member: Any) -> Theme | None:
        """A member's own theme, or else that of the `GameScreens`."""
        theme: Theme | None = member.theme or getattr(self.find("all"), "theme", None)
        return theme

    def sound(self, name: str) -> None:
        """Have the `GameScreens` play a sound."""
        if (screens := self.find("all")) is not None:
            screens.grid_sound(name)

    @property
    def game(self) -> Game | None:
        """The world that a member lies in, or beside; or that of the `game_scene`."""
        if Engine.is_editor_hint():
            return None
        game = self._game
        if game is None or not game.node or not game.node.is_inside_tree():
            node = self._find_world()
            game = self._game = Game(node) if node and node.is_node_ready() else None
        return game

    @property
    def is_in_play(self) -> bool:
        """Whether the player has the game, with no screen over it."""
        return not self.open and not self._waits and self.game is not None

    @property
    def is_changing(self) -> bool:
        """Whether a change of scene is under way, during which nothing can be chosen."""
        return self._waits > 0 or self.is_dark

    def push(self, screen: Any) -> None:
        """Open a screen over the others. One that is open already closes those over it."""
        if screen in self.open:
            self.close_from(self.open.index(screen) + 1)
            return
        if not self.open:
            self._focus = screen.get_viewport().gui_get_focus_owner()
        else:
            self.open[-1].grid_cover()
        screen.layer = _FIRST_LAYER + len(self.open)
        self.open.append(screen)
        self._hold()
        screen.grid_open()

    def close_from(self, depth: int) -> None:
        """Close all but the first few screens."""
        closing, self.open = self.open[depth:], self.open[:depth]
        self._hold()
        for screen in reversed(closing):
            screen.grid_close()
        if self.open:
            self.open[-1].refresh()
        elif self._focus and self._focus.is_visible_in_tree():
            self._focus.grab_focus()  # That of a dialogue's choice.

    def wait(self, more: int) -> None:
        """Count the changes of scene, during which the game is paused too."""
        self._waits = max(0, self._waits + more)
        self._hold()

    def _hold(self) -> None:
        game = self.game if self.open else None
        if (world := game.world if game else None) is not self._held:
            if self._held is not None:
                self._held.paused = False
            self._held = world
            if world is not None:
                world.paused = True
        if (self.open or self._waits) and self._was_paused is None:
            self._was_paused = bool(self.tree.paused)
            self.tree.paused = True
        elif not (self.open or self._waits) and self._was_paused is not None:
            was_paused, self._was_paused = self._was_paused, None
            self.tree.paused = was_paused

    def _find_world(self) -> WorldNode | None:
        screens = self.find("all")
        if screens is not None and screens.game_scene is not None:
            root = screens.game
        elif owner := next(filter(None, map(owner_of, self.members)), None):
            root = owner
        else:
            placed = next((it for it in self.members if not it.grid_is_spare), None)
            root = placed and (placed.owner or placed.get_parent())
            while root and root.owner:
                root = root.owner
        found = (it for it in nodes_in(root, WorldNode) if it.is_inside_tree()) if root else ()
        return next(iter(found), None)
