"""The project's files, and which of its scenes hold which."""

import os
from collections.abc import Iterator

from godot import NodePath, PackedScene, ProjectSettings, ResourceLoader, ResourceUID, SceneState


def files_ending(*suffixes: str) -> Iterator[str]:
    """Their `res://` paths, but for those in folders that the editor overlooks."""
    for folder, folders, names in os.walk(ProjectSettings.globalize_path("res://")):
        is_hidden = ".gdignore" in names
        folders[:] = [] if is_hidden else sorted(it for it in folders if not it.startswith("."))
        for name in () if is_hidden else sorted(names):
            if name.lower().endswith(suffixes):
                yield str(ProjectSettings.localize_path(os.path.join(folder, name)))


def _files_named_by(scene: str) -> Iterator[str]:
    """The scenes and other resources that a saved scene needs."""
    for entry in ResourceLoader.get_dependencies(scene):
        # An id, if it has one, and last the path at which it was when the scene was saved.
        parts = str(entry).split("::")
        is_known = parts[0].startswith("uid://") and ResourceUID.has_id(
            ResourceUID.text_to_id(parts[0])
        )
        yield str(ResourceUID.ensure_path(parts[0])) if is_known else parts[-1]


class SceneUses:
    """Which of the project's scenes name which others."""

    def __init__(self) -> None:
        scenes = files_ending(".tscn", ".scn")
        self._needs = {scene: set(_files_named_by(scene)) for scene in scenes}
        main = str(ProjectSettings.get_setting("application/run/main_scene", ""))
        self._in_game = [str(ResourceUID.ensure_path(main))]
        for scene in self._in_game:
            self._in_game += self._needs.get(scene, set()).difference(self._in_game)

    def users_of(self, scene: str) -> list[str]:
        """Those that name a scene. Any that the main scene leads to come first."""
        users = (user for user, needs in self._needs.items() if scene in needs)
        return sorted(users, key=lambda user: (user not in self._in_game, user))

    def holders_of(self, scene: str) -> Iterator[tuple[PackedScene, NodePath]]:
        """The users that have an instance of a scene, each with the path of that."""
        for packed, state, index in self._nodes_of_users(scene):
            if (held := state.get_node_instance(index)) and held.resource_path == scene:
                yield packed, state.get_node_path(index)

    def makers_of(self, scene: str) -> Iterator[tuple[PackedScene, NodePath]]:
        """The users whose `GameScreens` has a scene as its `game_scene`, each with its path."""
        for packed, state, index in self._nodes_of_users(scene):
            for number in range(state.get_node_property_count(index)):
                if state.get_node_property_name(index, number) == "game_scene":
                    made = state.get_node_property_value(index, number)
                    if isinstance(made, PackedScene) and made.resource_path == scene:
                        yield packed, state.get_node_path(index)

    def outermost_holder(self, scene: str) -> str:
        """Where a scene's first holder, and the first holder of that, lead. It may be nothing."""
        chain = [scene]
        while (outer := next(self.holders_of(chain[-1]), None)) is not None:
            if (path := str(outer[0].resource_path)) in chain:
                break
            chain.append(path)
        return chain[-1] if len(chain) > 1 else ""

    def _nodes_of_users(self, scene: str) -> Iterator[tuple[PackedScene, SceneState, int]]:
        for user in self.users_of(scene):
            if isinstance(packed := ResourceLoader.load(user), PackedScene):
                state = packed.get_state()
                yield from ((packed, state, index) for index in range(state.get_node_count()))
