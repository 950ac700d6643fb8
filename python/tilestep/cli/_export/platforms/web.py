"""Builds for the web."""

import ast
import shutil
import zipfile
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from ..._setup import SetupError, announce, install
from ..._web import archive, page
from ..._web import runtime as web_runtime
from .. import licences, runtime
from ..abi import OWN_VERSION, Abi
from ..build import Build, Order, size_of
from ..staging import holds_build
from .base import Platform
from .desktop import ONLY_ON_WINDOWS

_VERSION = (3, 13)
_NOT_IN_A_BROWSER = frozenset(
    {"ssl", "sqlite3", "ctypes", "bz2", "lzma", "mmap", "multiprocessing", "cProfile", "dbm"}
    | {"fcntl", "termios", "tty", "pty", "pwd", "grp", "resource", "syslog", "shelve"}
)
# A project's own Python may be older or newer than the web's.
_OF_OTHER_VERSIONS = frozenset(
    {"aifc", "asynchat", "asyncore", "audioop", "cgi", "cgitb", "chunk", "imghdr", "imp", "mailcap"}
    | {"nntplib", "pipes", "smtpd", "sndhdr", "spwd", "sunau", "telnetlib", "uu", "xdrlib"}
    | {"annotationlib", "compression", "profiling"}
)
# What the engine writes, after the page's name. The last ones are for a progressive web app.
_ENGINE_FILES = ("js", "wasm", "side.wasm", "audio.worklet.js", "audio.position.worklet.js")
_PAGE_FILES = (
    *("html", "pck", "png", "icon.png", "apple-touch-icon.png", "manifest.json", "offline.html"),
    *("service.worker.js", "144x144.png", "180x180.png", "512x512.png"),
)


class Web(Platform):
    """A page, the engine, and a pack that also holds Python. Any static host serves them."""

    name = "web"
    title = "Web"
    engine_names = ("Web",)
    lacking = runtime.LEFT_OUT | ONLY_ON_WINDOWS | _NOT_IN_A_BROWSER | _OF_OTHER_VERSIONS

    @classmethod
    def preset_options(cls, game: str) -> Mapping[str, str | bool | int]:
        return {"variant/extensions_support": True, "variant/thread_support": False}

    @classmethod
    def file_name(cls, stem: str, game: str, architecture: str) -> str:
        return f"{stem or 'index'}.html"

    @classmethod
    def template_to_fetch(cls, kind: str, architecture: str, engine: Path) -> str | None:
        return f"web_dlink_nothreads_{kind}.zip"

    @property
    def abi(self) -> Abi:
        # Wheels for Pyodide have other tags. They need a runtime for exceptions that Godot lacks.
        return Abi(_VERSION, ("emscripten_wasm32",), "emscripten", "Emscripten", "wasm32")

    def fill(self, build: Build) -> None:
        order, home = build.order, build.stage / "python"
        _check_template(order.template)
        _check_syntax(order)
        found = web_runtime.find()
        announce("copying Python")
        found.copy_python(home, left_out=self.lacking, mentioned=order.standard)
        build.credit("Python", [licences.Part(*each) for each in found.licences])
        own = list(metadata.distributions(path=[str(found.site)]))
        build.add_game_packages(home, self.abi, found.kit, [each.name for each in own])
        for each in _wanted_of(own, order):
            build.add_distribution(each, home, self.abi)
        announce("compressing Python")
        self._archive = build.stage / "python.tar.zst"
        self._archive.write_bytes(archive.pack(home, quickly=order.is_debug))
        shutil.rmtree(home)

        self._loader = order.root / "addons" / install.LIBRARIES / "web" / found.loader.name
        self._loader.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(found.loader, self._loader)  # where the .gdextension names it
        if _would_be_imported(build.folder, order.root):
            (build.stage / ".gdignore").touch()

    def handed_over(self, build: Build) -> dict[Path, str]:
        return {self._archive: archive.IN_PACK}

    def finish(self, build: Build) -> None:
        html = build.order.executable
        engine = [html.with_suffix(f".{ending}") for ending in _ENGINE_FILES]
        others = [html.with_suffix(f".{ending}") for ending in _PAGE_FILES]
        loader = build.folder / self._loader.name
        page.add_progress(html, [*engine[1:3], html.with_suffix(".pck"), loader])
        python = size_of(self._archive)
        self._archive.unlink()
        build.count_as(
            {
                "engine": sum(map(size_of, engine)),
                "game": sum(map(size_of, others)) - python,
                "Python, packages": python + size_of(loader),
                "licences": size_of(build.stage),
            }
        )
        build.move_in(filter(Path.exists, [*engine, *others, loader]))


def _wanted_of(own: list[metadata.Distribution], order: Order) -> list[metadata.Distribution]:
    """Those of the runtime's compiled packages that the game needs."""
    names = [*order.distributions, *(Requirement(text).name for text in order.absent)]
    wanted = [each for each in own if canonicalize_name(each.name) in map(canonicalize_name, names)]
    for each in wanted:
        here = [it.version for it in metadata.distributions(name=each.name)]
        if here and here[0].split(".")[:2] != each.version.split(".")[:2]:
            announce(f"the web has {each.name} {each.version}, where this project has {here[0]}")
    return wanted


def _check_template(template: Path) -> None:
    needed = "one with extension support and no threads, such as web_dlink_nothreads_release.zip"
    try:
        with zipfile.ZipFile(template) as content:
            loads_extensions = "godot.side.wasm" in content.namelist()
            has_threads = b"unusedWorkers" in content.read("godot.js")  # of Emscripten's pool
    except (zipfile.BadZipFile, KeyError):
        raise SetupError(f"{template} is not a template for the web. Use {needed}.") from None
    if has_threads or not loads_extensions:
        raise SetupError(f"Python cannot run in the template {template}. Use {needed}.")


def _check_syntax(order: Order) -> None:
    """The survey has read the scripts with the project's Python, which may know newer syntax."""
    for name in order.plain_files if OWN_VERSION > _VERSION else ():
        if name.endswith(".py"):
            try:
                ast.parse((order.root / name).read_bytes(), feature_version=_VERSION)
            except SyntaxError as error:
                cause = "{}; the web has Python {}.{}".format(error.msg, *_VERSION)
                raise SetupError(f"res://{name}:{error.lineno}: {cause}") from None


def _would_be_imported(folder: Path, root: Path) -> bool:
    """Whether the editor would take the page's icons for the game's, in a folder that is ours."""
    inside = folder.relative_to(root).parts if folder.is_relative_to(root) else ()
    is_seen = bool(inside) and not any(part.startswith(".") for part in inside)
    return is_seen and (holds_build(folder) or not any(folder.glob("[!.]*")))
