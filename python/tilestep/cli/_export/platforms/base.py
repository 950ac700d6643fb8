"""What an export asks of a platform.

A new one also needs a line in `PLATFORMS`, here and in the editor's `godot/_export/platforms.py`.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import ClassVar

from ..abi import Abi
from ..build import Build


class Platform(ABC):
    """One export's platform, for the processors that its preset names."""

    name: ClassVar[str]  # after `--platform`
    title: ClassVar[str]  # in messages, and of a new preset
    engine_names: ClassVar[tuple[str, ...]]  # as a preset's `platform`; a new one has the first
    lacking: ClassVar[frozenset[str]]  # standard modules that its builds do not have
    own_modules: ClassVar[frozenset[str]] = frozenset()  # those that other systems do not have

    def __init__(self, architecture: str) -> None:
        self.architecture = architecture

    @classmethod
    @abstractmethod
    def preset_options(cls, game: str) -> Mapping[str, str | bool | int]:
        """Those of a new preset, for the game of that name."""

    @classmethod
    @abstractmethod
    def file_name(cls, stem: str, game: str, architecture: str) -> str:
        """What the player starts. `stem` is the name in the preset's export path, if it has one."""

    @classmethod
    def template_to_fetch(cls, kind: str, architecture: str, engine: Path) -> str | None:
        """The name of the official `debug` or `release` template, if a build is to use that."""
        return None

    @property
    @abstractmethod
    def abi(self) -> Abi:
        """That of the build's Python."""

    @abstractmethod
    def fill(self, build: Build) -> None:
        """Put Python and the game's packages in the build's stage. The engine writes after this."""

    def handed_over(self, build: Build) -> dict[Path, str]:
        """What of the stage the engine itself is to copy, each with its folder in the build.

        A file with a `res://` path in place of a folder goes into the pack.
        """
        return {}

    @abstractmethod
    def finish(self, build: Build) -> None:
        """The engine has written its files: count the build, complete it, and check it."""
