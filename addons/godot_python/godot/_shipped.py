"""What makes Python hold on a machine that is not its author's."""

import asyncio
import os
import site
import sys
from importlib.machinery import EXTENSION_SUFFIXES, ExtensionFileLoader, FileFinder, ModuleSpec
from types import ModuleType

from godot import _archives
from godot._api.singletons import singleton

CHECK = "--check-python"
_SYSTEM_CERTIFICATES = "/etc/ssl/certs"

_imports = ""  # in an exported game, the file that lists what the game imports


def furnish(data_folder: str) -> None:
    """Use what an export, or set-up, has put in the folder of `runtime.cfg`."""
    global _imports
    modules = os.path.join(
        data_folder, "lib", "python{}.{}".format(*sys.version_info), "lib-dynload"
    )
    if sys.platform == "linux" and os.path.isdir(modules):
        _use_private_modules(modules)
    if os.path.isdir(packages := os.path.join(data_folder, "packages")):  # an exported game's
        site.addsitedir(packages)
        _archives.use_bundles(packages)
        _archives.use_standard_library()
        _trust(os.path.join(packages, "certifi", "cacert.pem"))
        _imports = os.path.join(data_folder, "imports.txt")


def check_if_asked() -> None:
    """With `-- --check-python`, an exported game tries its imports in place of playing."""
    if _imports and CHECK in singleton("OS").get_cmdline_user_args():
        # Only a SceneTree has autoloads and a main scene.
        singleton("ProjectSettings").set_setting("application/run/main_loop_type", "MainLoop")
        asyncio.get_event_loop().call_later(0, _check)  # the engine has not all its parts yet


def _check() -> None:
    with open(_imports, encoding="utf-8") as listing:
        for line in listing:
            module, _, member = line.strip().partition(" ")
            __import__(module, fromlist=member.split())
    print("python check: passed")


def _trust(authorities: str) -> None:
    """OpenSSL looks for its authorities at a path that only the machine which compiled it has."""
    if os.path.exists(authorities):
        os.environ.setdefault("SSL_CERT_FILE", authorities)
        if os.name == "posix":  # on Windows, any user could make that folder
            os.environ.setdefault("SSL_CERT_DIR", _SYSTEM_CERTIFICATES)


class _PrivateLoader(ExtensionFileLoader):
    """Binds a module to its own libraries, though the engine has loaded others of their kind."""

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        before = sys.getdlopenflags()
        sys.setdlopenflags(before | os.RTLD_DEEPBIND)
        try:
            return super().create_module(spec)
        finally:
            sys.setdlopenflags(before)


def _use_private_modules(folder: str) -> None:
    if folder not in sys.path:
        sys.path.insert(0, folder)
    sys.path_importer_cache[folder] = FileFinder(folder, (_PrivateLoader, EXTENSION_SUFFIXES))
