"""The source package, and the wheels of all systems that `run.py wheels` builds from it."""

import io
import subprocess
import sys
import zipfile

import pytest
from elftools.elf.elffile import ELFFile

from harness import CHECKOUT
from harness.packaged import lacking_in
from tilestep.cli._setup import Target

pytestmark = pytest.mark.thorough  # .ci/run asks for it

# How each kit library begins, and on Linux its processor.
KITS = {
    "win_amd64": ("_core.pyd", b"MZ", None),
    "manylinux_2_17_x86_64": ("_core.abi3.so", b"\x7fELF", "EM_X86_64"),
    "manylinux_2_17_aarch64": ("_core.abi3.so", b"\x7fELF", "EM_AARCH64"),
    "macosx_11_0_universal2": ("_core.abi3.so", b"\xca\xfe\xba\xbe\0\0\0\2", None),
}


def newest_glibc(content):
    needs = ELFFile(io.BytesIO(content)).get_section_by_name(".gnu.version_r").iter_versions()
    names = [version.name for _, versions in needs for version in versions]
    return max(tuple(map(int, name.removeprefix("GLIBC_").split("."))) for name in names)


def test_each_has_its_own_kit_and_every_systems_libraries(tmp_path):
    printed = subprocess.check_output([sys.executable, CHECKOUT / "run.py", "wheels", tmp_path])
    wheels = {file.stem.rpartition("-")[2]: file for file in tmp_path.glob("*.whl")}
    assert wheels.keys() == KITS.keys() and len(printed.splitlines()) == len(KITS) + 1
    assert len(list(tmp_path.glob("tilestep-*.tar.gz"))) == 1
    for tag, (name, start, processor) in KITS.items():
        with zipfile.ZipFile(wheels[tag]) as wheel:
            assert lacking_in(wheel) == []
            kit = wheel.read(f"tilestep/paths/{name}")
            assert kit.startswith(start)
            assert not processor or ELFFile(io.BytesIO(kit))["e_machine"] == processor
            for target in Target:
                for library in target.file_names:
                    content = wheel.read(
                        f"tilestep/addons/godot_python/bin/{target.folder}/{library}"
                    )
                    assert target.system != "linux" or newest_glibc(content) <= (2, 17)
