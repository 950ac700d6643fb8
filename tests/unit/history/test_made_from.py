"""Each `made_from` is held against the attributes that its snapshot is seen to read."""

import dataclasses
from enum import Enum
from functools import reduce
from types import GetSetDescriptorType, MemberDescriptorType

import pytest

import tilestep as ts
from tilestep.world import _imprints
from unit.levels.test_pieces import Game, npc, piece
from unit.levels.test_stage_play import dummies, run, start
from unit.motion.rooms import Room, build

RIGHT, LEFT = ts.FaceDirection.RIGHT, ts.FaceDirection.LEFT
_SLOTS = GetSetDescriptorType, MemberDescriptorType

UNLISTED = {
    # These never change, or only keep what was worked out from the rest.
    "BaseActor": {"_BaseActor__enrolment", "_spec_data"},
    "DynamicLayer": {"_is_sorted"},
    "Record": {"_codecs"},
    "RuleRows": {"text"},
    "SavedFields": {"_rows"},
    "SpecData": {"_data", "_kind", "_spec"},
    "_RecordPart": {"_record"},
    # A count of edits stands for these.
    "Drops": {"_drops"},
    "MapLayer": {"_cells", "_left", "_name", "_top"},
    "RoleFaceBinder": {"_bound"},
    "SolidRects": {"present"},
    # These do not change while a run rests, and one that does not rest always counts as changed.
    "MoverController": {"_aborted", "_current", "_cycle", "patrols", "unfolding"},
}
"""By the class that has them, what a snapshot may read although its imprint does not."""


@dataclasses.dataclass
class Purse:
    coins: list[int] = dataclasses.field(default_factory=list)


class Miser(ts.MonsterActor, state=Purse):
    pass


def yard():
    room = Room("@$...... ........", rest_other_floors=True)
    world, realm, system = room.world, room.realm, ts.ActorSystem.of(room.world)
    room.floor.set_face_binder(ts.RoleFaceBinder([ts.FaceGroup(LEFT, {LEFT: 20, RIGHT: 21})]))
    room.terrain.set_cell_rule(7, 1, ts.TileRule(solid=True))
    world.add_state("purse", Purse())
    spec = ts.MonsterSpec(speed=0.1)
    ts.spawn_actor(realm, room.tile(7, 0, 20), spec, actor=Miser(spec))
    ts.spawn_actor(realm, room.tile(3, 1, 20), ts.MonsterSpec(patrol=ts.Patrol.STAND, sight=0))
    room.tile(5, 1).mover.loop()
    below = build(realm, ".... ....", "cellar").layers[-1].dynamic_layer
    realm.add(below.create_dynamic(23, 0, 1)).mover.step(RIGHT).step(LEFT).loop().start()
    ts.Drops.of(world).place("coin", 1, room.things.dynamic_layer, (4, 1))
    ts.Space.of(world).add_solid("room", 0, 5, 1, 6)
    ts.ThrownSword(system).throw(system.spawn("thrower", 0.5, 1.5, floor="room"), RIGHT)
    yield world
    room.hero.pushing = ts.Pushing.SINGLE
    room.hero.mover.step(RIGHT).start()
    world.tick()
    assert room.hero.pushed_boxes
    yield world


def hall():
    guard = npc(5, 2, goals=((7, 2), (2, 2)), sight=3)
    game = Game(guard, piece("switch", 1, 0), piece("sign", 0, 1, lines="Hello"))
    yield game.play("ri").world
    assert game.play("di").talks.active
    yield game.world


def stage():
    play = start(spawner=dummies)
    play.add_runner()
    run(play, 1, 3)
    assert play.battle
    yield play.world


def changeable_classes():
    found, waiting = set(), [object]
    while waiting:
        new = set(type.__subclasses__(waiting.pop())) - found
        found |= new
        waiting += new
    return [
        kind
        for kind in found
        if str(kind.__module__).partition(".")[0] == "tilestep"
        and not issubclass(kind, tuple | dict | type | Enum)
        and not (dataclasses.is_dataclass(kind) and kind.__dataclass_params__.frozen)
    ]


class Reads:
    """Notes which stored attributes of the kit's objects are read, by Python or by the C."""

    def __init__(self, patch):
        self._seen = {}

        def read(owner, name):
            kind, value = type(owner), object.__getattribute__(owner, name)
            own = object.__getattribute__(owner, "__dict__") if kind.__dictoffset__ else ()
            is_slot = isinstance(getattr(kind, name, None), _SLOTS)
            if not name.startswith("__") and (is_slot or name in own):
                self._seen[id(owner), name] = owner
            return value

        for kind in changeable_classes():
            patch.setattr(kind, "__getattribute__", read)

    def of(self, work, *args):
        self._seen = {}
        work(*args)
        seen, self._seen = self._seen, {}
        return seen


def declared_in(thing):
    methods = [vars(it)["snapshot"] for it in type(thing).__mro__ if "snapshot" in vars(it)]
    return methods if all(it in _imprints._declared for it in methods) else []


def unfollowed(thing, reads):
    """What could change a thing's snapshot and leave its stamp. None if it keeps no stamp now."""
    imprint = _imprints.new_imprint()
    if imprint.stamp(thing) is not imprint.stamp(thing):
        return None
    # An actor is only ever stamped through its enrolment.
    followed = reads.of(imprint.stamp, getattr(thing, "enrolment", thing))
    found = {
        f"{type(owner).__name__}.{name}"
        for (place, name), owner in reads.of(thing.snapshot).items()
        if (place, name) not in followed
        and not any(name in UNLISTED.get(it.__name__, ()) for it in type(owner).__mro__)
    }
    for method in declared_in(thing):
        for path, how in _imprints._declared[method].items():
            value = reduce(lambda it, name: getattr(it, name, None), path.split("."), thing)
            # The kit only ever replaces `noted`.
            if how is _imprints._FIXED and isinstance(value, list | dict | set) and path != "noted":
                found.add(f"{type(thing).__name__}.{path}, which can be changed in place")
    return found


def survey(*scenes):
    """All that is not followed in some scenes, and the `snapshot` methods that were tried."""
    found, tried = set(), set()
    for world in (world for scene in scenes for world in scene()):
        with pytest.MonkeyPatch.context() as patch:
            reads = Reads(patch)
            met = reads.of(world.snapshot) | reads.of(world.hash)
            for thing in {id(it): it for it in met.values() if declared_in(it)}.values():
                if (names := unfollowed(thing, reads)) is not None:
                    found |= names
                    tried.update(declared_in(thing))
    return found, tried


def test_an_imprint_follows_all_that_its_snapshot_reads():
    found, tried = survey(yard, hall, stage)
    assert not found
    assert tried == set(_imprints._declared), "a scene needs one of these"


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"_true": None}, "Stories._true"),
        ({"_true": _imprints._FIXED}, "Stories._true, which can be changed in place"),
    ],
)
def test_a_wrong_list_is_noticed(changes, expected, monkeypatch):
    wrong = _imprints._declared[ts.Stories.snapshot] | changes
    wrong = {name: how for name, how in wrong.items() if how is not None}
    monkeypatch.setitem(_imprints._declared, ts.Stories.snapshot, wrong)
    monkeypatch.setattr(_imprints, "_KIT", _imprints._KitPlans())
    assert survey(hall)[0] == {expected}


def test_a_pushers_text_follows_the_id_of_its_box():
    room = Room("@$..")
    room.hero.pushing = ts.Pushing.SINGLE
    room.hero.mover.step(RIGHT).start()
    room.world.tick()
    room.realm.capture_state()
    room.world.state_parts.renumber({room.hero.pushed_boxes[0].tile.id: 99})
    assert room.realm.capture_state()["floors"]["room"]["walkers"][0]["load"] == [99]
