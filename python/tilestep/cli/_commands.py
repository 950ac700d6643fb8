"""Read the command line, and report what goes wrong in one message."""

import argparse
import importlib.metadata
import os
import sys
from collections.abc import Sequence

from . import _browser, _check, _export, _launch, _make, _projects, _replay, _web
from ._setup import SetupError, announce, host

# What `--help` and the reference say of a command, beyond its one line.
_ABOUT_ALL = (
    "Python for Godot 4, and a kit for grid games. A command works on the nearest folder that has "
    "a `project.godot`, from the current one up. Progress goes to standard error, and results go "
    "to standard output."
)
_ABOUT_PLAY = (
    "With no FILE it plays the main scene. On Linux with no display, it starts the scene under "
    "Xvfb with the user arguments `--demo --picture PATH`, for at most 30 seconds of game time. "
    "The scene saves a picture there and quits, and the command prints its path, "
    "`build/demo.png`. If the scene saves none, the exit status is 1."
)
_ABOUT_GODOT = (
    "The arguments go to the engine as they are. To run a scene with no display and see what it "
    "prints, give the engine a number of frames, as in "
    "`tilestep godot --headless --quit-after 120 scenes/dungeon.tscn`."
)
_ABOUT_CHECK = (
    "It prints a summary and the warnings of each data, level, scene, save or recording file, or "
    "else its faults as `file:line: cause`. The exit status is 1 if any file has a fault. The JSON "
    "is a list of objects with `file`, `ok`, `summary`, `faults` and `warnings`, and each fault or "
    "warning has `file`, `line` and `cause`."
)
_ABOUT_REPLAY = (
    "It needs no engine. The exit status is 1 if the file is bad or, without `--inputs-only`, if "
    "the game goes another way than the recording."
)


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 2**16):
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a port from 1 to 65535. A scene goes before --debug."
        )
    return int(text)


def _play(given: argparse.Namespace) -> int:
    if given.web and (given.scene or given.debug or given.mark):
        raise SetupError("--web plays the whole game, and takes no file and no --debug.")
    if given.web:
        return _browser.play(given.template, given.port or _web.DEFAULT_PORT)
    if given.template or given.port:
        raise SetupError("--template and --port go with --web.")
    return _launch.play(given.scene, given.debug, given.mark or ())


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tilestep", description=_ABOUT_ALL)
    parser.add_argument(
        "--version", action="version", version=importlib.metadata.version("tilestep")
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    new = commands.add_parser("new", help="make a small game to start from")
    new.add_argument("folder", metavar="DIR", help="the folder of the new game")
    kinds = "; ".join(f"{kind}: {about}" for kind, about in _projects.KINDS.items())
    new.add_argument(
        "--kind",
        type=str.lower,
        choices=_projects.KINDS,
        default="puzzle",
        help=f"{kinds} (default: %(default)s)",
    )
    new.set_defaults(run=lambda given: _projects.new(given.folder, given.kind))

    add = commands.add_parser("add", help="add Tilestep to a Godot project, or upgrade it there")
    add.add_argument("folder", nargs="?", metavar="DIR", help="default: the current project")
    add.set_defaults(run=lambda given: _projects.add(given.folder))

    play = commands.add_parser(
        "play", help="play the game, one scene or one level file", description=_ABOUT_PLAY
    )
    play.add_argument("scene", nargs="?", metavar="FILE", help="a scene or a level file")
    play.add_argument(
        "--debug",
        nargs="?",
        const=5678,
        type=_port,
        metavar="PORT",
        help="wait for a debugger to attach through debugpy, on 127.0.0.1 (default port: 5678)",
    )
    play.add_argument(
        "--mark",
        nargs=2,
        action="append",
        metavar=("WHAT", "RULE"),
        help="give a rule to a part of a Tiled map, as in: --mark layer:Collision solid",
    )
    play.add_argument("--web", action="store_true", help="play the game in your browser")
    play.add_argument("--template", metavar="PATH", help="with --web: an export template")
    play.add_argument("--port", type=_port, help=f"with --web: default {_web.DEFAULT_PORT}")
    play.set_defaults(run=_play)

    edit = commands.add_parser("edit", help="open the project in the Godot editor")
    edit.set_defaults(run=lambda given: _launch.edit())

    commands.add_parser(
        "godot",
        help="run the engine on the project, with the arguments given",
        description=_ABOUT_GODOT,
    )

    check = commands.add_parser(
        "check", help="read data and level files and report their faults", description=_ABOUT_CHECK
    )
    check.add_argument("files", nargs="+", metavar="FILE", help="the files to read")
    check.add_argument("--json", action="store_true", help="print the results as JSON")
    check.add_argument("--scene", help="load each save in this scene, and say what that does to it")
    check.set_defaults(
        run=lambda given: _check.check(
            host.expand_wildcards(given.files), as_json=given.json, scene=given.scene
        )
    )

    replay = commands.add_parser(
        "replay", help="play a recording and print the final hash", description=_ABOUT_REPLAY
    )
    replay.add_argument("file", metavar="FILE", help="the recording")
    replay.add_argument(
        "--inputs-only",
        action="store_true",
        help="play all its commands on a changed game, and say where that first differs",
    )
    replay.set_defaults(
        run=lambda given: _replay.play_back(given.file, inputs_only=given.inputs_only)
    )

    make = commands.add_parser("make", help="write a skeleton to fill in")
    things = make.add_subparsers(dest="thing", metavar="THING", required=True)
    actor = things.add_parser("actor", help="a player, monster or NPC class with its hooks")
    actor.add_argument("name", metavar="NAME", help="such as CaveTroll, for cave_troll.py")
    actor.add_argument(
        "--kind", required=True, type=str.lower, choices=list(_make.KINDS), help="the kind of actor"
    )
    actor.add_argument("--out", default=".", metavar="DIR", help="default: the current folder")
    actor.set_defaults(run=lambda given: _make.actor(given.name, given.kind, given.out))

    export = commands.add_parser("export", help="make a build that runs with nothing installed")
    export.add_argument("folder", metavar="DIR", help="where the build goes")
    export.add_argument(
        "--debug",
        action="store_true",
        help="use the engine's debug template, which has more checks and messages",
    )
    export.add_argument(
        "--preset",
        metavar="NAME",
        help="a preset of the editor's Export dialog; default: the first for the platform",
    )
    export.add_argument(
        "--platform",
        help=f"one of {', '.join(_export.PLATFORMS)}; the default is the preset's, or this "
        "machine's. For macos it is built, never run",
    )
    export.add_argument(
        "--template",
        metavar="PATH",
        help="an export template of the engine, whatever the preset says",
    )
    export.set_defaults(
        run=lambda given: _export.export(
            given.folder,
            debug=given.debug,
            preset=given.preset,
            platform=given.platform,
            template=given.template,
        )
    )

    runtime = commands.add_parser("web-runtime", help="build Python for the web, and its wheel")
    runtime.add_argument(
        "--out", default="dist", metavar="DIR", help="for the wheel; default: dist"
    )
    runtime.add_argument(
        "--jobs",
        type=int,
        default=os.cpu_count(),
        metavar="N",
        help="how many compilers run at once; default: one for each processor",
    )
    runtime.set_defaults(run=lambda given: _web.build_runtime(given.out, max(1, given.jobs or 1)))

    setup = commands.add_parser("setup", help="set the project up and print the engine's path")
    setup.add_argument("--no-import", action="store_true", help="do not import assets")
    setup.add_argument("--xvfb", action="store_true", help="also get a virtual display")
    setup.set_defaults(
        run=lambda given: _launch.set_up(import_assets=not given.no_import, xvfb=given.xvfb)
    )
    for command in (new, add, setup):
        command.add_argument("--godot", metavar="PATH", help="the engine to use from now on")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the `tilestep` command with `arguments`, or the process's own, and return its status."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    host.prepare_output()
    try:
        if words[:1] == ["godot"]:  # argparse would take `--help` and `--` for itself
            _launch.godot(words[1:])
        given = _parser().parse_args(words)
        if getattr(given, "godot", None):
            _launch.name_engine(given.godot)
        return int(given.run(given))
    except (SetupError, OSError) as error:
        announce(str(error))
        return 1
    except KeyboardInterrupt:
        announce("interrupted. Run it again to go on.")
        return 130
