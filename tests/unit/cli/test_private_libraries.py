"""Conda's modules inside an engine that has already loaded the system's libraries."""

import shutil
import subprocess
import sys

import pytest

from tilestep.cli._setup.runtime import Runtime

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("cc"), reason="it compiles libraries for Linux"
)
MODULE = "lib/python3.11/lib-dynload/parser.so"
ASK = """
import ctypes, os, sys
ctypes.CDLL(sys.argv[1], os.RTLD_GLOBAL)
print(ctypes.CDLL(sys.argv[2], os.RTLD_DEEPBIND).ask())
"""


def compile_library(file, source, *options):
    file.parent.mkdir(parents=True, exist_ok=True)
    command = ["cc", "-g", "-shared", "-fPIC", "-o", file, "-xc", "-", "-xnone", *options]
    subprocess.run(command, input=source, text=True, check=True)
    return file


def test_a_module_keeps_its_own_library_for_as_long_as_the_python_is_condas(tmp_path):
    prefix, private, name = tmp_path / "conda", tmp_path / "private", "-Wl,-soname,libxml.so.1"
    older = compile_library(tmp_path / "libxml.so.1", "int version() { return 1; }", name)
    own = compile_library(prefix / "lib/libxml.so.1", "int version() { return 2; }", name)
    source = "int version(); int ask() { return version(); }"
    compile_library(prefix / MODULE, source, own, "-Wl,-rpath,$ORIGIN/../..")
    (prefix / "conda-meta").mkdir()
    (prefix / "conda-meta/history").touch()
    runtime = Runtime("3.11", prefix, prefix / "lib", prefix, prefix)

    runtime.isolate_modules(private)

    def version_seen_by(module):
        return int(subprocess.check_output([sys.executable, "-c", ASK, older, module]))

    assert (version_seen_by(prefix / MODULE), version_seen_by(private / MODULE)) == (1, 2)
    assert (private / MODULE).stat().st_size < (prefix / MODULE).stat().st_size

    shutil.rmtree(prefix / "conda-meta")
    runtime.isolate_modules(private)
    assert list(private.iterdir()) == []
