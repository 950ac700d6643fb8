"""The pages that list something: names, keys, the world's commands and the command line."""

import inspect
import re
from functools import cache
from itertools import groupby

from harness import api_list
from harness.reference.names import members
from harness.reference.source import docstring, godot_twins, public_names, topics
from harness.reference.text import paragraphs, preferred, prose, summary, table
from tilestep.cli._commands import _parser

# What a newcomer needs, in the order of meeting it. The index begins with these.
FIRST = {
    "A scene": (
        *("GridWorld", "GridLevel", "GridLayer", "GridInput", "GridHistory"),
        *("DialogueBox", "GameScreens"),
    ),
    "What stands on a floor": (
        *("DoorNode", "PickupNode", "ChestNode", "PlateNode", "SwitchNode", "StairsNode"),
        *("SignNode", "ZoneNode", "PlayerNode", "NpcNode", "MonsterNode"),
    ),
    "In a node's script": ("exposed", "export", "signal"),
    "In a game's rules and tests": ("World", "Realm", "FaceDirection", "story", "load_scene"),
}
# A topic stands in the last of these that its module lies in.
PARTS = {
    "tilestep": "The kit",
    "tilestep.nodes": "Nodes",
    "godot": "Python in Godot",
    "tilestep.cli": "Projects and builds",
}
LISTS = {
    "names.md": "All names",
    "keys.md": "Keys of the data files",
    "world-commands.md": "The world's commands",
    "command-line.md": "Command line",
}


def _named(name):
    return next(each for each in public_names() if each.name == name)


def _topic_of(name):
    return next(topic for topic in topics() if any(each.name == name for each in topic.names))


def _row(name, links):
    text = docstring(name.source)
    twin = preferred(text)
    about = f"Older twin. Prefer `{twin}`." if twin else summary(text)
    return links.to(name.name), links.within(about, name.name)


def contents(names, links):
    return table(("Name", "What it is"), [_row(name, links) for name in names])


def parts():
    """The topics under the title of each part."""
    found = {title: [] for title in PARTS.values()}
    for topic in sorted(topics(), key=lambda it: (it.module.path not in PARTS, it.title)):
        inside = [top for top in PARTS if f"{topic.module.path}.".startswith(f"{top}.")]
        found[PARTS[inside[-1]]].append(topic)
    return found


def index(links):
    blocks = [
        "# Reference",
        "These pages give the exact rules and limits of every public name, key and command. They "
        "are made from the docstrings, so `help()` and your editor show the same text.",
        "\n".join(f"- [{title}]({file})" for file, title in LISTS.items()),
        "## Start with these",
        "Most games need only these names. Import the nodes from `tilestep.nodes`, the names for a "
        "node's script from `godot`, and the rest from `tilestep`.",
    ]
    for title, names in FIRST.items():
        blocks += [f"### {title}", contents(map(_named, names), links)]
    for title, found in parts().items():
        rows = [(f"[{it.title}]({it.file})", summary(it.overview)) for it in found]
        blocks += [f"## {title}", table(("Page", "What it covers"), rows)]
    return paragraphs(*blocks)


def _twins():
    for name in public_names():
        yield name.name, preferred(docstring(name.source))
        yield from ((f"{name.name}.{key}", preferred(text)) for key, _, text in members(name))
    yield from godot_twins().items()


def all_names(links):
    blocks = ["A newcomer needs only [a few of these](index.md#start-with-these)."]
    for package in sorted({name.package for name in public_names()}):
        names = [name for name in public_names() if name.package == package]
        blocks += [f"## From {package}", contents(names, links)]
    twins = [(links.to(old), links.to(new)) for old, new in _twins() if new]
    return paragraphs(
        *blocks,
        "## Older twins",
        "Each of these keeps working, but another name does the same job, and the guides use that.",
        table(("Older name", "Prefer"), twins),
    )


@cache
def _keys():
    """For each loader, its keys and steps, each with the keys that go with that step."""
    found = {}
    for line in api_list.data_keys():
        loader, kind, word, *option = line.split()
        found.setdefault(loader, {}).setdefault((kind, word), []).extend(option[1:])
    return found


def _codes(words):
    return ", ".join(f"`{word}`" for word in words)


def keys(links):
    blocks = [
        "These are all the keys that each kind of YAML file takes. The page of each kind explains "
        "them, and [Data files](data-files.md) has the rules that all kinds share. Levels have "
        "pages of their own: [the stage format](stage-format.md), [Tiled maps](tiled-maps.md) with "
        "their properties, and [Sokoban](sokoban.md)."
    ]
    for loader, words in _keys().items():
        topic = _topic_of(loader)
        steps = [(word, options) for (kind, word), options in words.items() if kind == "step"]
        steps = groupby(sorted(steps, key=lambda it: it[1]), key=lambda it: it[1])
        rows = [(_codes(word for word, _ in alike), _codes(options)) for options, alike in steps]
        blocks += [
            f"## Keys of {loader}",
            f"{links.to(loader)} reads this file. See [{topic.title}]({topic.file}).",
            _codes(word for kind, word in words if kind == "key"),
            table(("Steps", "Keys that go with them"), rows),
        ]
    return paragraphs(*blocks)


@cache
def _commands():
    """Each command with its handler, the class that has it, and its item in that docstring."""
    found = []
    for command, handler in sorted(api_list.command_handlers().items()):
        home = [name for name in public_names() if name.source.module.path == handler.__module__]
        maker = handler.__qualname__.partition(".")[0]
        owner = next((name for name in home if name.name == maker), home[0] if home else None)
        text = docstring(owner.source) if owner else ""
        item = re.search(rf"^- `{re.escape(command)}(?:\([^`]*\))?`: (.*(?:\n  .*)*)", text, re.M)
        about = " ".join(item[1].split()) if item else ""
        found.append((command, handler, owner.name if owner else "", about))
    return found


def world_commands(links):
    rows = []
    for command, handler, owner, about in _commands():
        taken = inspect.signature(handler).parameters.values()
        taken = _codes(each.replace(annotation=each.empty) for each in taken)
        rows.append((f"`{command}`", taken, owner and links.to(owner), links.within(about, owner)))
    return paragraphs(
        links.within(
            "Input reaches a world as commands, which a recording holds. Send one with "
            "`World.send`, and add your own with `World.on_command`. A world has one of these "
            "commands once the class beside it has been made for that world."
        ),
        table(("Command", "Arguments", "Class", "What it does"), rows),
    )


def command_parsers():
    return list(api_list.commands(_parser()))


def _sentence(text):
    return text and text[0].upper() + text[1:].removesuffix(".") + "."


def command_line(links):
    blocks = [
        "Each command also takes `--help`. [Projects](projects.md), [Set-up](set-up.md) and "
        "[Export](export.md) say in full what the commands do."
    ]
    for parser, about in command_parsers():
        usage, rows = [parser.prog], []
        for typed, action in api_list.arguments(parser):
            usage.append(f"[{typed}]" if action.option_strings and not action.required else typed)
            # Python's own line for `--version` is not the same in every version.
            text = "print the version" if action.dest == "version" else action.help or ""
            rows.append((f"`{typed.replace('|', ' | ')}`", _sentence(text.replace("%%", "%"))))
        blocks += [
            f"## {parser.prog}",
            f"```text\n{' '.join(usage)}\n```",
            links.within(paragraphs(_sentence(about), parser.description), parser.prog),
            table(("Argument", "Meaning"), rows),
        ]
    return paragraphs(*blocks)


def unexplained():
    """A line for each loader with keys, and each command, that no docstring explains."""
    for loader, words in _keys().items():
        topic = _topic_of(loader)
        told = prose(paragraphs(topic.overview, docstring(_named(loader).source)))
        code = re.findall(r"`([^`]+)`", told)
        known = {each for (_, word), options in words.items() for each in (word, *options)}
        if lacking := known - set(re.findall(r"\w+", " ".join(code))):
            yield f"{topic.module.path} does not explain the keys {', '.join(sorted(lacking))}"
    for command, handler, owner, about in _commands():
        if not about:
            yield f"{owner or handler.__module__} does not explain the command {command}"
