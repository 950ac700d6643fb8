"""All the pages of the reference, and whether those on disk are stale."""

import gc

from harness import CHECKOUT
from harness.reference import lists
from harness.reference.names import described, members
from harness.reference.source import topics
from harness.reference.text import Links, paragraphs, slug

FOLDER = CHECKOUT / "docs" / "reference"
_NOTE = "<!-- Written by `python3 run.py docs` from {}. Change that, not this page. -->"


def _places():
    """The file and the anchor of each name, member and command. An attribute has its class's."""
    found = {it.prog: ("command-line.md", slug(it.prog)) for it, _ in lists.command_parsers()[1:]}
    for topic in topics():
        for name in topic.names:
            found[name.name] = (topic.file, slug(name.heading))
            for key, source, _ in members(name):
                path = f"{name.name}.{key}"
                is_method = source.is_function and not key.startswith("__")
                found[path] = (topic.file, slug(path if is_method else name.heading))
    return found


def _topic(topic, links):
    return paragraphs(
        f"# {topic.title}",
        links.within(topic.overview),
        len(topic.names) > 1 and "## Names on this page\n\n" + lists.contents(topic.names, links),
        *(described(name, links) for name in topic.names),
        _NOTE.format(f"the docstrings in `{topic.module.path}`"),
    )


def pages():
    """The text of each file."""
    gc.disable()  # all that is read stays to the end, so collecting would only cost time
    try:
        return _pages()
    finally:
        gc.enable()


def _pages():
    places, note = _places(), _NOTE.format("the source")
    found = {"index.md": paragraphs(lists.index(Links(places, "index.md")), note)}
    makers = (lists.all_names, lists.keys, lists.world_commands, lists.command_line)
    for (file, title), make in zip(lists.LISTS.items(), makers, strict=True):
        found[file] = paragraphs(f"# {title}", make(Links(places, file)), note)
    for topic in topics():
        if topic.file in found:
            raise ValueError(f"{topic.module.path}: another page is {topic.file}; change the title")
        found[topic.file] = _topic(topic, Links(places, topic.file))
    return {file: text + "\n" for file, text in found.items()}


def stale(wanted, folder=FOLDER):
    """The names of the files that differ from `wanted`, are missing or are left over."""
    held = {path.name: path.read_bytes().decode() for path in folder.glob("*.md")}
    return sorted(file for file in {*held, *wanted} if held.get(file) != wanted.get(file))


def write(wanted, folder=FOLDER):
    folder.mkdir(exist_ok=True)
    for file in stale(wanted, folder):
        if file in wanted:
            (folder / file).write_bytes(wanted[file].encode())
        else:
            (folder / file).unlink()
