"""The list of all that is public in the kit, and the command that adds to it.

.venv/bin/python tests/harness/api_list.py
"""

import argparse
import sys
from pathlib import Path
from unittest.mock import patch

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[1])

import tilestep as ts
from harness.api_source import SOURCE, entries, module, packages
from tilestep._data.datafile import DataFile
from tilestep.cli._commands import _parser
from tilestep.motion._movers import plans as _plans

LIST = Path(__file__).parents[1] / "unit" / "public_api.txt"
HEAD = (
    "# What a release promises. Lines are added, never changed or removed: see docs/testing.md.\n"
)

# Each has every kind of entry once, so that its reader tells all the keys that it knows.
SAMPLES = {
    ts.load_tiles: "{tiles: {a: {num: 1}}, faces: {g: {down: a}}}",
    ts.load_rules: "{rules: {1: {stairs: {floor: f}}}, cells: {f: [{at: [0, 0], solid: true}]}}",
    ts.load_plans: "plans: {p: {steps: [left]}}",
    ts.load_actors: "{monsters: {m: {drops: [{item: i}]}}, players: {p: {}}, npcs: {n: {}}}",
    ts.load_dialogues: "dialogues: {d: [{say: Hi, choices: [{text: T}]}, "
    "{shop: {currency: c, sells: {i: 1}}}]}",
    ts.load_stories: "{items: {i: {name: I}},"
    "stories: {s: {steps: [{say: Hi, choices: [{text: T}]},"
    "{shop: {currency: c, sells: {i: 1}}}, {teleport: {to: [0, 0]}}]}}}",
}


def calls(owner, name, action):
    """The arguments of each call of a method during an action."""
    with patch.object(owner, name, autospec=True, side_effect=getattr(owner, name)) as spy:
        action()
    return [call.args[1:] for call in spy.call_args_list]


def data_keys():
    for load, text in SAMPLES.items():
        asked = calls(DataFile, "fields", lambda load=load, text=text: load("a.yaml", text=text))
        keys = {key for _, _, known, *_ in asked for key in known}
        yield from (f"{load.__name__} key {key}" for key in sorted(keys))
    for verb in sorted(_plans._VERBS + _plans._WALKS):
        yield f"load_plans step {verb}"
        yield from (f"load_plans step {verb} key {key}" for key in _plans._OPTIONS.get(verb, ()))


def command_handlers():
    """The function that carries out each of the world's commands."""

    def make_all():
        game = ts.SokobanGame(ts.load_sokoban("a.xsb", text="#####\n#@$.#\n#####"))
        ts.Steering.of(game.realm)
        ts.Undo.of(game.world)
        ts.Conversations.of(game.world)
        ts.Stories.of(game.world)
        ts.TurnOrder.of(ts.Realm(ts.World(), timing=ts.Timing.TURNS))
        ts.StagePlay(ts.Realm(ts.World()), ts.whitebox_stage()).add_runner()

    return dict(calls(ts.World, "on_command", make_all))


def world_commands():
    return sorted(f"command {name}" for name in command_handlers())


def commands(parser, summary=""):
    """The parser of each command and subcommand, with its line of help."""
    yield parser, summary
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            summaries = {each.dest: each.help for each in action._choices_actions}
            for name, below in sorted(action.choices.items()):
                yield from commands(below, summaries.get(name, ""))


def arguments(parser):
    """Each argument or flag of one command as it is typed, with its action."""
    for action in parser._actions:
        if not isinstance(action, argparse._HelpAction | argparse._SubParsersAction):
            value = action.metavar or "|".join(action.choices or ()) or action.dest.upper()
            value = {0: "", "?": f"[{value}]", "+": f"{value}..."}.get(action.nargs, value)
            value = " ".join(value) if isinstance(value, tuple) else value
            yield " ".join(filter(None, [*action.option_strings, value])), action


def command_line(top):
    for parser, _ in commands(top):
        yield parser.prog
        yield from (f"{parser.prog} {typed}" for typed, _ in arguments(parser))


def scene_paths():
    folder = SOURCE.parent / "addons" / "tilestep"
    paths = (path.relative_to(folder) for path in folder.rglob("*.py"))
    scripts = {path.stem.replace("_", ""): path.as_posix() for path in paths}
    nodes = [name for name in module("tilestep.nodes").exports if name.lower() in scripts]
    return [f"res://addons/tilestep/{scripts[name.lower()]}" for name in sorted(nodes)]


def current():
    """The lines of today's list, each with the title of its section."""
    sections = {package.name: map(str, entries(package)) for package in packages()}
    sections["scripts that scenes name"] = scene_paths()
    sections["data files"] = data_keys()
    sections["the world's commands"] = world_commands()
    sections["command line"] = command_line(_parser())
    return [(title, line) for title, lines in sections.items() for line in lines]


def released():
    """The same for the committed list."""
    found, title = [], ""
    for line in LIST.read_text("utf-8").splitlines():
        if line.startswith("["):
            title = line.strip("[]")
        elif line and not line.startswith("#"):
            found.append((title, line))
    return found


def main():
    now = current()
    if lost := sorted(set(released()) - set(now)):
        sys.exit("These are gone or changed:\n" + "\n".join(line for _, line in lost))
    sections = {}
    for title, line in now:
        sections[title] = sections.get(title, f"\n[{title}]\n") + line + "\n"
    LIST.write_text(HEAD + "".join(sections.values()), "utf-8")


if __name__ == "__main__":
    main()
