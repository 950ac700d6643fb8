"""Translates a recorded tower into the kit's floors, rules and stories, and plays it by commands.

Nothing here decides what happens in play: that is up to the story file that it writes.
"""

import json
import os
import re
from pathlib import Path

import tilestep as ts

DEFAULT = Path(__file__).parents[3] / "shared" / "conformance"
FOLDER = Path(os.environ.get("TILESTEP_CONFORMANCE", DEFAULT)) / "tower"
STATS = ("hp", "attack", "defence", "gold")
HERO = 999
WAYS = {way.name.lower(): way for way in ts.FaceDirection}
CLOCKWISE = ("up", "right", "down", "left", "up")
WORDS = {
    **{name: f"stats.{name}" for name in STATS},
    **{name: f"hero.{name}" for name in ("x", "y", "facing")},
    "cx": "here.x",
    "cy": "here.y",
    "floor": "number(hero.floor)",
    "scale": "scale(hero.floor)",
}
CALLS = {
    "tile": "tile({}, hero.floor)",
    "kind": "kind(tile({}, hero.floor))",
    "monster_hp": "monster(tile({}, hero.floor), 'hp')",
}
HERE = {"floor": "{hero.floor}"}
CLEAR = ["remove_tile", {"event": "cleared"}]


def read_route(path):
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    return [json.loads(line) for line in lines if line.strip()]


def expression(source):
    def word(found):
        return {"'floor'": "''", "flag.": "flags.", "item.": "bag.", **WORDS}.get(
            found[0], found[0]
        )

    text = re.sub(r"'\w*'|\b(flag|item)\.|(?<![.\w])\w+", word, str(source))
    call = r"\b(tile|kind|monster_hp)\(([^()]*)\)"
    return re.sub(call, lambda found: CALLS[found[1]].format(found[2]), text)


def script(commands):
    return [
        step for command in commands for step in getattr(Commands, command["do"] + "_")(command)
    ]


def where(command):
    floor = {"floor": "{" + expression(command["floor"]) + "}"} if "floor" in command else HERE
    cells = {"each": command["cells"]} if "cells" in command else {}
    return floor | cells | ({"at": list(map(expression, command["at"]))} if "at" in command else {})


def put(tile):
    return "remove_tile" if tile == "floor" else {"set_tile": tile}


class Commands:
    """The steps that each of the tower's commands comes to."""

    def say_(it):
        return [{"say": it["text"]}]

    def set_(it):
        (group, *name), op, value = (
            it["name"].split("."),
            it.get("op", "="),
            expression(it["value"]),
        )
        if group == "item":
            item = name[0]
            change = {"=": f"({value}) - bag.{item}", "+=": value, "-=": f"-({value})"}[op]
            give, take = {item: "max(0, flags.change)"}, {item: "max(0, -flags.change)"}
            return [{"set": f"flags.change = {change}", "give": give, "take": take}]
        if group == "monster":
            old = "" if op == "=" else f"monster('{name[0]}', '{name[1]}') {op[0]} "
            return [{"set_monster": {"monster": name[0], name[1]: f"{{{old}({value})}}"}}]
        return [{"set": f"{expression(it['name'])} {op} {value}"}]

    def if_(it):
        blocks = {key: script(it.get(key, ())) for key in ("then", "else")}
        return [{"if": expression(it["cond"])} | blocks]

    def while_(it):
        return [{"while": expression(it["cond"]), "then": script(it["body"])}]

    def break_(it):
        return ["break"]

    def choice_(it):
        choices = [{"text": each["text"], "then": script(each["then"])} for each in it["options"]]
        return [{"say": it["text"], "choices": choices}]

    def call_(it):
        return [{"call": f"common {it['event']}"}]

    def each_cell_(it):
        area = {
            "at": ["hero.x", "hero.y"],
            "each": "cell" if it["area"] == "floor" else "neighbour",
        }
        return [HERE | area | {"where": expression(it["cond"]), "then": script(it["body"])}]

    def set_tile_(it):
        return [where(it) | {"then": [put(it["tile"]), *[{"event": "armed"}] * it.get("event", 0)]}]

    def remove_(it):
        return [where(it) | {"then": CLEAR}]

    def open_door_(it):
        test = {"if": "kind(tile()) in ('wall', 'door')", "then": [*CLEAR, {"event": "opened"}]}
        return [where(it) | {"then": [test]}]

    def move_(it):
        moves = [(ts.get_face_movement(WAYS[way_name(way)]), n) for way, n in it["path"]]
        dx, dy = (sum(offset[axis] * n for offset, n in moves) for axis in (0, 1))
        steps = [
            {"set": f"flags.moving = {it['tile']!r}" if "tile" in it else "flags.moving = tile()"},
            *([] if "tile" in it else CLEAR),
            {"add_figure": "figure", "tile": "{flags.moving}"},
            {"move": "figure", "plan": [{way: n} for way, n in it["path"]]},
            {"remove_figure": "figure"},
        ]
        if it.get("keep"):
            steps += [{"at": [f"here.x + {dx}", f"here.y + {dy}"], "set_tile": "{flags.moving}"}]
        return [where(it) | {"if": "true" if "tile" in it else "tile()", "then": steps}]

    def battle_(it):
        return [
            where(it) | {"fight": {key: it[key] for key in ("monster", "instant") if key in it}}
        ]

    def teleport_(it):
        place = where(it)
        return [
            {"teleport": {"floor": place["floor"], "to": place.get("at", ["here.x", "here.y"])}}
        ]

    def end_(it):
        return [{"set": f"flags.result = '{it['result']}'", "goto": "over"}]


def way_name(way):
    return way if way in WAYS else "_".join(way.split("_")[::-1])


def switch(floor, x, y):
    return f"on_{floor}_{x}_{y}"


def floor_stories(floor):
    """What hangs on the cells of a floor, with what comes first at the top."""
    name = str(floor["number"])

    def page(on, entry, steps, **more):
        return {"on": on, "floor": name, "at": entry["at"], "steps": steps, **more}

    for it in floor.get("cell_events", ()):
        flag = "flags." + switch(name, *it["at"])
        yield page("touch", it, script(it.get("on_touch", ())), when=flag)
        yield page("leave", it, script(it.get("on_leave", ())), when=flag)
        yield page("cleared", it, [{"set": f"{flag} = false"}])
        yield page("armed", it, [{"set": f"{flag} = true"}])
    for it in floor.get("stairs", ()):
        way = {"teleport": {"floor": it["to_floor"], "to": it["to"]}}
        yield page("touch", it, [way], when="kind(tile()) == 'stairs'")
    for it in floor.get("after_battle", ()):
        yield page("defeat", it, [{"event": "cleared"}, *script(it["script"])])
    for it in floor.get("after_open", ()):
        yield page("opened", it, script(it["script"]))
    for it in floor.get("auto", ()):
        steps = [{"at": it["at"], "then": script(it["script"])}]
        yield {"floor": name, "when": expression(it["cond"]), "once": True, "steps": steps}
    if "first_arrive" in floor:
        yield {"on": "arrive", "floor": name, "once": True, "steps": script(floor["first_arrive"])}


def tile_steps(data, name, tile):
    if tile["kind"] == "item":
        item = data["items"][name]
        return [*CLEAR, *(script(item["on_pickup"]) if "on_pickup" in item else [{"give": name}])]
    if tile["kind"] == "door":
        key = {"if": f"bag.{tile['key']}", "take": tile["key"]} if "key" in tile else {}
        return [key | {"then": [*CLEAR, {"event": "opened"}]}]
    return [{"call": "attack"}] if tile["kind"] == "monster" else script(tile.get("on_touch", ()))


def story_file(data, gifts):
    pages = [page for floor in data["floors"] for page in floor_stories(floor)]
    for name, tile in data["tiles"].items():
        if steps := tile_steps(data, name, tile):
            pages.append({"on": "touch", "who": name, "steps": steps})
    pages.append({"on": "defeat", "steps": [{"event": "cleared"}]})
    pages.append({"on": "lose", "steps": [{"set": "flags.result = 'lose'"}]})
    stories = {f"page {n}": page for n, page in enumerate(pages)}
    stories |= {f"common {name}": script(it) for name, it in data["common_events"].items()}
    stories["over"] = []
    stories["jump"] = {"args": ["x", "y"], "steps": [{"teleport": {"to": ["x", "y"]}}]}
    for way in CLOCKWISE:
        stories[f"face {way}"] = [{"teleport": {"to": ["hero.x", "hero.y"], "face": way}}]
    for name in gifts:
        steps = Commands.set_({"name": name, "op": "+=", "value": "amount"})
        stories[f"give {name}"] = {"args": "amount", "steps": steps}
    items = {}
    for name, it in data["items"].items():
        items[name] = {"stack": 1, "keep": True} if it.get("permanent") else {}
        items[name] |= {"use": script(it["on_use"])} if "on_use" in it else {}
        items[name] |= {"can_use": expression(it["can_use"])} if "can_use" in it else {}
    switches = {
        switch(floor["number"], *it["at"]): not it.get("off")
        for floor in data["floors"]
        for it in floor.get("cell_events", ())
    }
    return {
        "stats": {name: data["hero"][name] for name in STATS},
        "flags": data["hero"]["flags"] | switches,
        "commands": ["attack", "fight", "set_monster"],
        "functions": ["kind", "monster", "number", "scale", "is_free"],
        "items": items,
        "stories": stories,
    }


def rules_file(data, numbers):
    open_kinds = ("floor", "item", "stairs")
    rules = {
        numbers[name]: {"on_enter": "touch"}
        if it["kind"] in open_kinds
        else {"solid": True, "on_hit": "touch"}
        for name, it in data["tiles"].items()
    }
    cells = {
        floor["number"]: [
            {"at": it["at"], "on_leave": "leave"}
            for it in floor.get("cell_events", ())
            if "on_leave" in it
        ]
        for floor in data["floors"]
    }
    return {"rules": rules, "cells": cells}


class Translation:
    """The tower as the kit's data. `gifts` are the names that routes `give`."""

    def __init__(self, gifts=()):
        data = self.data = json.loads((FOLDER / "tower.json").read_text(encoding="utf-8"))
        others = [name for name in data["tiles"] if name != "floor"]
        self.numbers = {name: n for n, name in enumerate(["floor", *others])}
        self.rules = ts.load_rules("rules", text=json.dumps(rules_file(data, self.numbers)))
        self.book = ts.load_stories("stories", text=json.dumps(story_file(data, gifts), indent=0))

    def build(self):
        data, start, world = self.data, self.data["hero"], ts.World()
        realm = ts.Realm(world, self.rules)
        codes = {tile["code"]: self.numbers[name] for name, tile in data["tiles"].items()}
        floors = {str(it["number"]): it for it in sorted(data["floors"], key=lambda f: f["number"])}
        for name, it in floors.items():
            rows = [[codes[code] for code in row.split()] for row in it["grid"]]
            ts.Floor(name=name, world=world).add_layer("all", rows)
            realm.terrain(name)
        realm.floor_order = list(floors)
        layer = realm.terrain(str(start["floor"])).floor["all"].dynamic_layer
        hero = realm.add_hero(layer.create_dynamic(HERO, start["x"], start["y"]))
        hero.tile.set_face_direction(WAYS[start["facing"]])
        stories = ts.Stories.of(world)
        stories.add(self.book)
        stories.tiles.update({name: n for name, n in self.numbers.items() if n})
        stories.bag.restore(start["items"])
        stories.functions.update(
            kind=lambda tile: data["tiles"][tile]["kind"] if tile else "",
            number=int,
            scale=lambda floor: floors[floor]["scale"],
            is_free=lambda floor, x, y: (
                not (
                    stories.tile_at(ts.Place(str(floor), x, y))
                    or stories.flags[switch(floor, x, y)]
                )
            ),
        )
        landings = {
            name: (
                cells.get("from_below") or cells["from_above"],
                cells.get("from_above") or cells["from_below"],
            )
            for name, it in floors.items()
            if (cells := it.get("landing"))
        }
        ts.Tower(
            realm,
            {name: ts.TowerMonster(**it) for name, it in data["monsters"].items()},
            landings=landings,
            no_flying=[name for name, it in floors.items() if it.get("no_flying")],
            wings="teleporter",
            immunity="magic_immune",
        )
        ts.Steering.of(realm)
        ts.Undo.of(world)
        return world


class Player:
    """Sends a route's actions. `between(player)` is called whenever the hero is at rest."""

    def __init__(self, world, between=None):
        self.world, self.between = world, between
        self.settle()

    def act(self, verb, *given):
        world = self.world
        if verb == "step":
            world.send("hero.press", WAYS[given[0]])
            world.send("hero.release", WAYS[given[0]])
        elif verb == "choose":
            ts.Conversations.of(world).answer(*given)
        elif verb == "use":
            ts.Stories.of(world).use(*given)
        elif verb == "turn":
            facing = str(ts.Realm.of(world).hero.tile.face_direction)
            world.send("story.start", f"face {CLOCKWISE[CLOCKWISE.index(facing) + 1]}")
        elif verb == "give":
            world.send("story.start", f"give {given[0]}", {"amount": given[1]})
        else:
            name, keys = {"go_to": ("jump", "xy"), "fly": ("fly", ["floor"])}[verb]
            world.send("story.start", name, dict(zip(keys, given, strict=True)))
        self.settle()

    def settle(self):
        """Go on at each line, until the game has waited for the player for a whole tick."""
        idle = 0
        for _ in range(100_000):
            self.world.tick()
            if ts.Realm.of(self.world).hero.mover.moving:
                idle = 0
                continue
            if self.between is not None:
                self.between(self)
            talks = ts.Conversations.of(self.world)
            if talks.prompt is not None and talks.prompt.choices:
                return
            talks.answer()
            idle = 0 if ts.Stories.of(self.world).busy else idle + 1
            if idle == 2:
                return
        raise TimeoutError("the game never waits for the player")

    def state(self):
        stories, hero = ts.Stories.of(self.world), ts.Realm.of(self.world).hero
        place = [int(hero.terrain.floor.name), hero.tile.x, hero.tile.y]
        figures = [stories.stats[name] for name in STATS]
        return place + figures, dict(stories.bag), stories.flags.result or None

    def follow(self, route):
        """Play a route, and hold each state against the recorded one."""
        items = self.state()[1]
        for number, line in enumerate(route, 1):
            self.act(*line["act"])
            items = line.get("items", items)
            wanted, found = (line["state"], items, line.get("result")), self.state()
            assert found == wanted, f"line {number}, {line['act']}: {found}, not {wanted}"
