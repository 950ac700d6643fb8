"""The recorded traces of a dynamic tile's mover and of the hero's, in a world and without one."""

import json
import os
from pathlib import Path

import pytest

import tilestep as ts

DEFAULT = Path(__file__).parents[3] / "shared" / "conformance"
FOLDER = Path(os.environ.get("TILESTEP_CONFORMANCE", DEFAULT))

if not FOLDER.is_dir():
    pytest.skip(f"no conformance folder at {FOLDER}", allow_module_level=True)


def cases(name):
    lines = (FOLDER / "mover" / name).read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines if line.strip()]


def direction(name):
    return ts.FaceDirection[name.upper()]


def translate(entry):
    """The mover's method for a recorded step, the step's class, and their arguments."""
    match entry["type"]:
        case "dir":
            return "step", ts.Dir, [direction(entry["move"])]
        case "dir_face":
            return "step_face", ts.DirFace, [direction(entry["move"]), direction(entry["face"])]
        case "forward" | "backward" as name:
            return name, lambda: ts.Special(ts.ObjectSpecialStep[name.upper()]), []
        case "face":
            return "face", ts.Face, [direction(entry["face"])]
        case "teleport":
            return "tp", ts.Teleport, [entry["x"], entry["y"], entry["rel"]]
        case "jump":
            return "jump", ts.Jump, [entry["x"], entry["y"], entry["rel"]]
        case "speed":
            return "speed", ts.Speed, [entry["value"]]
        case "anim_dir":
            return "anim_dir", ts.AnimDir, [ts.ObjectAnimDirection[entry["value"].upper()]]
    raise ValueError(entry)


def chain(mover, entries):
    for entry in entries:
        method, _, args = translate(entry)
        getattr(mover, method)(*args, *([entry["count"]] if "count" in entry else []))


def state_of(tile):
    mover = tile.mover
    return {
        "x": tile.x,
        "y": tile.y,
        **({} if isinstance(mover, ts.HeroMover) else {"num": tile.num}),
        "face": mover.face_direction.name.lower(),
        "move": mover.move_direction.name.lower(),
        "speed": mover.current_speed,
        "anim": mover.curr_anim_dir.name.lower(),
    }


class Recorder:
    """Hooks that write down one run and apply its interventions."""

    def __init__(self, tile, interventions):
        self.tile, self.pending = tile, list(interventions)
        self.events, self.calls, self.count, self.controller = [], [], 0, None

    def on_move_start(self, tile, mover):
        self.events.append({"event": "move_start", **state_of(tile)})

    def on_move_end(self, tile, mover):
        self.events.append({"event": "move_end", **state_of(tile)})

    def on_step_start(self, code, step, tile, mover):
        self.record("step_start", step, code)

    def on_step_end(self, code, step, tile, mover):
        self.record("step_end", step, code)
        self.count += 1

    def record(self, event, step, code):
        kind = (step.direction if isinstance(step, ts.Special) else step.type).name.lower()
        self.events.append({"event": event, "step": self.count, "type": kind} | state_of(self.tile))
        if isinstance(code, ts.HeroMoveCode):
            self.events[-1]["code"] = code.name.lower()
        self.intervene(event, self.count)

    def intervene(self, at, step=None):
        mover = self.tile.mover
        for item in [i for i in self.pending if (i["at"], i.get("step")) == (at, step)]:
            self.pending.remove(item)
            match item["op"]:
                case "push" | "insert" as op:
                    steps = [make(*args) for _, make, args in map(translate, item["steps"])]
                    getattr(self.controller, op)(*steps)
                case "stop":
                    self.controller.stop()
                case "chain":
                    chain(mover, item["steps"])
                case "clear":
                    mover.clear()
                case "start":
                    assert mover.start() is None
                case other:
                    raise ValueError(other)


async def play(case, world):
    floor = ts.Floor(16, 16, world=world)
    groups = [
        ts.FaceGroup(direction(g["main"]), {direction(d): num for d, num in g["faces"].items()})
        for g in case["bindings"]
    ]
    floor.set_face_binder(ts.RoleFaceBinder(groups))
    start = case["start"]
    tile = floor.add_layer("a").dynamic_layer.create_dynamic(start["num"], start["x"], start["y"])
    return await play_runs(case, tile)


class MapTop:
    """The top implementation of the hero cases. It writes its calls down in `recorder`."""

    def __init__(self, rows):
        self.rows, self.recorder = rows, None

    def predicate(self):
        return self

    def in_bound(self, x, y, floor_id):
        return 0 <= y < len(self.rows) and 0 <= x < len(self.rows[y])

    def target(self, handler):
        x, y = handler.next_loc
        return self.rows[y][x] if self.in_bound(x, y, handler.floor_id) else "."

    def can_pass(self, handler):
        return self.target(handler) in ".H"

    def should_hit(self, handler):
        return self.target(handler) in "HX"

    def record(self, call, handler):
        self.recorder.calls.append(
            {
                "call": call,
                "step": self.recorder.count,
                "from": list(handler.curr_loc),
                "to": list(handler.next_loc),
                "direction": str(handler.direction),
                "hero": [handler.tile.x, handler.tile.y],
            }
        )
        assert self.recorder.events[-1]["event"] == "step_start"

    async def enter(self, handler):
        self.record("enter", handler)

    def leave(self, handler):
        self.record("leave", handler)

    async def hit(self, handler):
        self.record("hit", handler)

    def cannot_enter(self, handler):
        self.record("cannot_enter", handler)


async def play_hero(case, world, in_realm=False):
    start, top = case["start"], MapTop(case["map"])
    layer = ts.Floor(len(top.rows[0]), len(top.rows), world=world).add_layer("a")
    tile = layer.dynamic_layer.create_dynamic(1, start["x"], start["y"])
    mover = ts.Realm(world).add_hero(tile).mover if in_realm else ts.HeroMover.of(tile)
    mover.config(**case["config"]).use_top_implementation(top)
    return await play_runs(case, tile, top)


async def play_runs(case, tile, top=None):
    tile.mover.set_face_dir(direction(case["start"]["face"]))
    for run in case["runs"]:
        recorder = Recorder(tile, run["interventions"])
        if top is not None:
            top.recorder = recorder
        hooks = tile.mover.add_hook(recorder)
        chain(tile.mover, run["plan"])
        recorder.controller = tile.mover.start()
        recorder.intervene("after_start")
        await recorder.controller
        hooks.unload()
        assert recorder.events == run["events"]
        assert recorder.calls == [call for call in run.get("calls", ()) if not call.get("ignore")]
        assert recorder.pending == []
    return state_of(tile)


@pytest.mark.parametrize("case", cases("tile_traces.jsonl"), ids=lambda case: case["id"])
async def test_a_tile_follows_the_recorded_trace(case):
    world = ts.World()
    assert world.run(play(case, world)) == case["final"]
    assert await play(case, None) == case["final"]


@pytest.mark.parametrize("case", cases("hero_traces.jsonl"), ids=lambda case: case["id"])
async def test_the_hero_follows_the_recorded_trace(case):
    for in_realm in (False, True):
        world = ts.World()
        assert world.run(play_hero(case, world, in_realm)) == case["final"]
    assert await play_hero(case, None) == case["final"]
