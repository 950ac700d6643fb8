"""Linux's binaries, read and changed on any system and with no tools."""

import io
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, BinaryIO

from .steps import SetupError

MAGIC = b"\x7fELF"
# Every desktop has these, and its graphics driver may need them newer than any that we have.
_OF_ANY_SYSTEM = {
    *("libc", "libm", "libmvec", "libdl", "librt", "libutil", "libpthread", "libresolv", "libanl"),
    *("libstdc++", "libgcc_s"),
}


def is_part_of_any_system(library: str) -> bool:
    """Whether `library` is the C library's or the compiler's."""
    return library.startswith("ld-linux") or library.partition(".")[0] in _OF_ANY_SYSTEM


def needed_by(file: Path) -> list[str]:
    """The libraries that `file` names."""
    with file.open("rb") as stream:
        tables = _parsed(stream, file.name).iter_segments("PT_DYNAMIC")
        return [tag.needed for each in tables for tag in each.iter_tags("DT_NEEDED")]


def stripped(content: bytes) -> bytes:
    """Without symbols and debugging data, which can be most of a library.

    Every byte that is loaded keeps its place, and the rest is cut off or zeroed. `strip` lays the
    file out anew, and so breaks one that BOLT or patchelf has rewritten.
    """
    elf = _parsed(io.BytesIO(content), "A library")
    if elf.elfclass != 64 or not elf.num_segments():
        return content
    loaded = [(0, elf["e_ehsize"]), (elf["e_phoff"], elf["e_phentsize"] * elf["e_phnum"])]
    loaded += [(each["p_offset"], each["p_filesz"]) for each in elf.iter_segments()]
    kept = bytearray(max(start + size for start, size in loaded))
    for start, size in loaded:
        kept[start : start + size] = content[start : start + size]
    kept[0x28:0x30], kept[0x3C:0x40] = bytes(8), bytes(4)  # the header now names no sections
    return bytes(kept)


def copy_with_private_libraries(
    modules: Iterable[Path], folder: Path, find: Callable[[str], Path | None]
) -> set[Path]:
    """Copy conda's `modules` into `folder`, and two folders up the libraries that they need.

    A process has one library of each name: the first that was loaded, which may be an older one
    that the engine took from the system. So each that `find` has gets a name of its own, as long as
    the old one. Returns the libraries' sources.
    """
    folder.mkdir(parents=True, exist_ok=True)
    pending = [(module, folder / module.name) for module in modules]
    sources: dict[str, Path] = {}
    for source, target in pending:
        for name in needed_by(source):
            if name not in sources and not is_part_of_any_system(name) and (found := find(name)):
                sources[name] = found
                pending.append((found, folder.parents[1] / _private(name)))
        content = stripped(source.read_bytes())
        for name in sources:
            content = content.replace(f"{name}\0".encode(), f"{_private(name)}\0".encode())
        target.write_bytes(content)
    return set(sources.values())


def _parsed(stream: BinaryIO, name: str) -> Any:
    # Late, as every command imports this file.
    from elftools.common.exceptions import ELFError
    from elftools.elf.elffile import ELFFile

    try:
        return ELFFile(stream)
    except ELFError:
        raise SetupError(f"{name} is damaged, or is not for Linux.") from None


def _private(library: str) -> str:
    return f"py_{library[3:]}"
