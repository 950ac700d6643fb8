"""Godot projects that a test drives from outside."""

import shutil
import textwrap
from dataclasses import dataclass

import pytest

from harness import CHECKOUT
from harness.launcher import ON_WINDOWS, finish
from harness.log import DISPLAY_NOISE, EngineLog
from tilestep.cli._setup import host
from tilestep.cli._setup.project import register_extension

_SETTINGS = """\
config_version=5

[application]
config/name="Scratch"
{main_scene}

[rendering]
renderer/rendering_method="gl_compatibility"
"""


@dataclass(frozen=True)
class Run:
    """How one run of the engine ended."""

    exit_code: int
    log: str


def share_environment(venv, apart=ON_WINDOWS):
    """Make `venv` a link to the checkout's or, if `apart`, one that only borrows its packages.

    On Windows, only an administrator may make a link.
    """
    ours = CHECKOUT / ".venv"
    if not apart:
        venv.symlink_to(ours)
        return
    (packages,) = (folder.relative_to(ours) for folder in ours.glob(host.VENV_PACKAGES))
    for pattern in ("godot_python", f"{packages}/tilestep-*", f"{packages}/godot-stubs"):
        for folder in ours.glob(pattern):
            shutil.copytree(folder, venv / folder.relative_to(ours))
    (venv / host.VENV_COMMANDS).mkdir()
    for name in ("pyvenv.cfg", host.VENV_PYTHON):
        shutil.copy(ours / name, venv / name)
    line = f"import site; site.addsitedir({str(ours / packages)!a})\n"
    (venv / packages / "checkout.pth").write_text(line, encoding="ascii")


def remove_environment(venv):
    """Take away what `share_environment` made, and leave the checkout's as it is."""
    venv.unlink() if venv.is_symlink() else shutil.rmtree(venv)


class DrivenProject:
    """The project in `path`, whose every run is checked for its exit code and a clean log."""

    def __init__(self, launcher, path):
        self.path = path
        self._launcher = launcher
        self._home = launcher.new_folder()

    @classmethod
    def create(cls, launcher, path, files):
        """A new project of `files`, with the checkout's addons copied and its .venv linked."""
        assert launcher.engine  # the libraries are built before they are copied
        ignored = shutil.ignore_patterns("native", ".*.stamp", ".*.part", "~*")
        shutil.copytree(CHECKOUT / "addons", path / "addons", ignore=ignored)
        share_environment(path / ".venv")
        register_extension(path)
        main_scene = 'run/main_scene="res://main.tscn"' if "main.tscn" in files else ""
        project = cls(launcher, path)
        project.write({"project.godot": _SETTINGS.format(main_scene=main_scene), **files})
        return project

    def write(self, files):
        """Write bytes as they are, and text without its indentation or a first empty line."""
        for name, content in files.items():
            if isinstance(content, str):
                content = textwrap.dedent(content).removeprefix("\n").encode()
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_bytes(content)

    def import_assets(self, **options):
        """Run the editor's import."""
        __tracebackhide__ = True
        return self.run("--import", **{"fps": None, "timeout": 180, **options})

    def run(
        self,
        *arguments,
        frames=None,
        display=False,
        fps=60,
        timeout=60,
        env=None,
        expect=(),
        allow=(),
        exit_code=0,
        build=None,
    ):
        """Run the engine, or the program of an exported `build`, until it quits or for `frames`."""
        __tracebackhide__ = True
        limit = ["--quit-after", str(frames)] if frames else []
        log_file = self._launcher.new_folder() / "engine.log"
        process = self._launcher.start(
            self.path,
            [*limit, *map(str, arguments)],
            home=self._home,
            log=log_file,
            display=display,
            fps=fps,
            env=env,
            build=build,
        )
        status = finish(process, timeout)
        log = EngineLog(log_file)
        log.expect(*expect)
        log.allow(*allow, DISPLAY_NOISE)
        complaint = log.complaint()
        if status is None:
            complaint = f"The engine did not quit within {timeout} s."
        elif exit_code is not None and status != exit_code:
            complaint = f"The engine's exit code is {status}, not {exit_code}."
        if complaint:
            pytest.fail(f"{complaint}\n\nThe whole log:\n{log.text}")
        return Run(status, log.text)
