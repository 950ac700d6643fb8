"""# Movers

A mover plans steps for one object, and then carries them out. Every dynamic tile has one. A tile's
mover checks neither bounds nor collisions until the tile is [put under a realm's
rules](realms-and-walkers.md).

```python
from tilestep import EndReason, FaceDirection, Floor, World

UP, RIGHT = FaceDirection.UP, FaceDirection.RIGHT
world = World()
guard = Floor(9, 9, world=world).add_layer("people").dynamic_layer.create_dynamic(1, 3, 4)


async def back_off():
    return await guard.mover.cells_per_second(8).step(RIGHT, 2).face(UP).backward().run()


assert world.run(back_off()) is EndReason.FINISHED
assert (guard.x, guard.y, guard.face_direction) == (5, 5, UP)
```

## Planning

Each planning method of `ObjectMover` adds steps and returns the mover, so calls can be chained.
Steps that you plan during a run wait for the next run. A step is also a value, which you can give
to `push`.

| Method | Its step | What it does |
|---|---|---|
| `step(direction, count=1)` | `Dir` | Walks, and faces that way. |
| `step_face(move, face, count=1)` | `DirFace` | Walks one way, and faces another. |
| `forward(count=1)`, `backward(count=1)` | `Special` | Walks along or against the facing, and keeps it. |
| `face(direction)` | `Face` | Turns on the spot. |
| `tp(x, y, rel=False)` | `Teleport` | Goes to a cell at once, or by an offset. |
| `jump(x, y, rel=False)` | `Jump` | Does the same as a leap. |
| `pause(seconds)` | `Pause` | Stands still. By turns, it does so for as many turns. |
| `cells_per_second(speed)` | `Speed` | Sets how fast it walks, which is 10 at first. The step holds `1000 / speed`. |
| `anim_dir(direction)` | `AnimDir` | Plays walk frames forwards or backwards. |
| `move_to`, `follow`, `wander` | `MoveTo`, `Follow`, `Wander` | [Finds its own way](#routes). |

`face_direction`, `current_speed` and `curr_anim_dir` carry over from run to run, while
`move_direction` starts each run as `UNKNOWN`. `set_pos`, `set_face_dir` and `set_move_dir` act at
once, and a step in progress goes on from the new cell. A tile's number follows its facing when a
step lands, for every step but `Speed` and `AnimDir`.

## Running

`start()` returns a `MoverController` before any step has run, or `None` if the mover is already
`moving`. `await run()` starts the run and waits for it, and gives an `EndReason`. On a moving
mover, it drops the planned steps and raises `MoverBusyError`. For a deleted tile, `start()` returns
`None` and `run()` raises `RuntimeError`.

If a run's last step lands at the very instant of a new `start()`, that run is let finish first. So
a tile that you start from another tile's step hook keeps in step with it.

A run ends as `CANCELLED` if you cancel it, if its tile is deleted or turned static, if the world is
closed, or if a task that awaits it is cancelled. `asyncio.shield` prevents the last. It ends as
`FAILED` if a hook or a step raises. Awaiting the run then raises that error, and if nobody is
waiting, the error is logged.

A run that has begun calls `on_move_end` however it ends, and then frees the mover. A hook that
cancels its own run, or deletes its own tile, is left to finish. Awaiting `stop()` or the controller
from the run's own step or hook raises `DeadlockError`, so call `stop()` there without `await`.

## Time

A walking step takes `current_speed` milliseconds, on a diagonal too. A jump takes that long for
each cell of its longer side, and at least once. A pause takes its own time. All other steps, and
blocked ones, take no time. A run that keeps looping or extending itself while no time passes fails
with `TimeLoopError` after 100,000 rounds.

In a world, `mover.motion` is the `Motion` of the step in progress, or `None`. The tile stays on its
old cell until the step lands.

```python
controller = guard.mover.cells_per_second(5).step(RIGHT).start()
world.advance(0.05)
motion = guard.mover.motion
assert (guard.x, motion.target, motion.progress(world.now)) == (5, (6, 5), 0.25)
world.run(controller)
```

Outside a world, no step takes time. The run then happens on the asyncio loop's next turn or, with
no loop, when it is awaited.

## Hooks

| Hook | When it is called |
|---|---|
| `on_move_start(tile, mover)`, `on_move_end(tile, mover)` | Before and after a run, even an empty one. |
| `on_step_start(code, step, tile, mover)` | When the directions are set, and the cell is still the old one. |
| `on_step_end(code, step, tile, mover)` | When the new cell is written. |
| `on_set_pos(x, y, tile, mover)`, `on_set_face_dir(direction, tile, mover)`, `on_set_move_dir(direction, tile, mover)` | After that setter. These are not awaited. |

The first four may be plain, may be async, or may return any awaitable. Hooks of one kind start in
the order of adding and are awaited together, and the first error cancels the others. A step's own
time passes while its `on_step_start` hooks wait, and the step lands when both are over. So a hook
that returns the end of a tween makes the step last at least as long as the tween. Of steps
that land at one instant, one whose hook has waited may lose its place in their order.

```python
trail = []
hooks = guard.mover.add_hook(on_step_end=lambda code, step, tile, mover: trail.append(tile.y))
world.run(guard.mover.step(UP, 2).run())
hooks.unload()
assert trail == [4, 3]
```

A plain step that no hook hears is made in C, at a small part of the cost. So add step hooks only to
the movers that need them.

## Routes

A tile in a realm can find its own way. A route chains, starts and stops like any step, and hooks
and views see the `Dir` steps that it unfolds into. It pushes nothing, and goes in four directions
unless you give `diagonal=True`. Its times are seconds, or turns for a walker that moves by turns.
[Fast routes](paths-and-sight.md#speed) make the searches of many walkers faster.

- `move_to(x, y)` walks the cheapest way. By its `arrive`, it ends `AT` the cell, `NEXT_TO` it, or
  on the `NEAREST` cell that it can reach.
- `follow(target)` keeps within `distance` steps of a tile, or of the hero. With `until_reached`, it
  ends once it is that near. It searches at most `budget` cells in a tick.
- `wander(radius)` tries `count` random steps, or goes on for ever, within `radius` cells of its
  start.

Each step is checked against the map as it is at that moment. `when_blocked` says what happens if
the way is closed. A route that fails ends the run, and drops the steps after it.

| `WhenBlocked` | `move_to` | `follow` |
|---|---|---|
| `REROUTE` | Takes another way. It ends with `NO_ROUTE` if there is none, and with `GAVE_UP` after 24 new ways that bring it no nearer. | Gets as near as it can. It ends with `TIMED_OUT` after standing for `timeout`. |
| `WAIT` | Waits for its way, or for any way if there was none. It ends with `TIMED_OUT` after `timeout`. | Does the same. |
| `GIVE_UP` | Ends with `GAVE_UP` when its way closes, or with `NO_ROUTE` if there was none. | Does the same, and ends with `TARGET_LOST` if the target leaves the floor. |

A follower whose target is deleted always ends with `TARGET_LOST`. `controller.route` is a
`RouteReport` on the latest route.

```python
from tilestep import Realm, RuleBook, TileRule, WhenBlocked

yard = Floor(3, 2, name="yard", world=world).add_layer("walls")
cat = yard.dynamic_layer.create_dynamic(2, 0, 0)
Realm(world, RuleBook({1: TileRule(solid=True)})).add(cat)

yard.set_block(1, 1, 0)
trip = cat.mover.move_to(2, 0).face(UP).start()
assert world.run(trip) is EndReason.FINISHED and trip.route.steps == 4

yard.set_block(1, 1, 1)
home = cat.mover.move_to(0, 0, when_blocked=WhenBlocked.WAIT, timeout=2)
assert world.run(home.run()) is EndReason.TIMED_OUT
```

### Routes over ice

A route usually takes ice for firm ground, and plans again from wherever a slide leaves it. With
`foresee_ice=True`, `move_to` and `follow` choose the cheapest way by where slides will end. They
fail at once if there is no way to come to rest at the goal. `move_to` also takes `max_slides`, the
most times that it may step onto ice, so that a click does not solve a puzzle for the player.

```python
from tilestep import FaceDirection

rink_world = World()
rules = RuleBook({1: TileRule(solid=True), 2: TileRule(slippery=True)})
rink = Floor(world=rink_world).add_layer("ground", [[0, 2, 2, 2], [1, 2, 2, 2], [1, 0, 1, 1]])
skater = Realm(rink_world, rules).add(rink.dynamic_layer.create_dynamic(9, 0, 0))
rink_world.run(skater.mover.move_to(1, 2, foresee_ice=True).run())
assert skater.cells == ((1, 2),) and skater.mover.face_direction is FaceDirection.DOWN
```

If such a route to the `NEAREST` cell cannot stop on its goal, it stops beside a goal that is solid
or taken, or else slides over the goal. Failing that, it gets as near as it can with no slide and no
one-way step, since there may be no way back. A walker that stands on ice may then make a single
slide. This search runs in Python, and only if the usual route would cross ice or fall short over a
one-way edge.

## Patrols

`loop()` makes the next run repeat until it is stopped. `patrol()` makes a loop that nothing in its
way can end. Where a walker, a box or a closed door blocks a step, it waits until the way is free,
and a route that fails is tried again. A patrol goes on after a load or an undo, even in the middle
of a pause. `stop()` ends a pause within a tenth of a second, and step hooks do not hear of pauses.

```python
sentry = cat.mover.tp(0, 0).step(RIGHT, 2).pause(1).step(FaceDirection.LEFT, 2).patrol().start()
world.advance(5)
assert cat.x == 0 and not sentry.done
yard.set_block(0, 1, 0)
world.advance(0.5)
assert cat.x == 2
sentry.cancel()
```

## After a load or an undo

A restore cancels every run. It puts each tile on the cell that it was leaving, with its facing, its
speed and its planned steps. Some runs then go on:

- A loop or a patrol goes on from the step that had not landed, or with the rest of its pause.
- A `wander` without `count`, and a `follow` without `until_reached`, go on with the same home or
  target. If that target is gone, the run is dropped.
- A slide on ice is finished.

Any other run is dropped, and so is one that had been stopped. Start it again in the world's
`on_restore` hook, or make the walk a part of a [story](stories.md).

A run that goes on has a new `mover.controller`, and nothing awaits it. A script that wants the
mover back in `on_restore` must cancel that controller first.

## Plan files

A plan file holds named lists of steps, under `plans`.

```yaml
# data/plans.yaml
plans:
  patrol:
    loop: true
    steps:
      - cells_per_second: 5
      - right: 3
      - left: 3
  flinch: [backward, face: down]
```

```python
from tilestep import load_plans

patrol = guard.mover.push(load_plans("data/plans.yaml")["patrol"]).start()
world.advance(1.8)
assert guard.x == 9
patrol.stop()
```

A plan is a list of steps, or a mapping with `steps` and either `loop` or `patrol`. Steps that were
planned before a looping plan run once. A loop in which no time would pass is a fault. The rules for
all [data files](data-files.md) apply.

| Step | What it does |
|---|---|
| `left`, `left: 3`, `{step: left, count: 3}` | Walks. The directions are `left`, `right`, `up`, `down`, `left_up`, `left_down`, `right_up` and `right_down`. You may also write `up_left`, `down_left`, `up_right` and `down_right`. |
| `{left: 3, face: up}` | Walks while facing another way. |
| `forward`, `backward: 2` | Walks along or against the facing. |
| `face: up` | Turns on the spot. |
| `tp: [3, 4]`, `{jump: [2, 0], rel: true}` | Teleports or jumps, to a cell or by an offset. |
| `cells_per_second: 2.5` | Sets how fast it walks, from 0.001 to 1,000,000. |
| `speed: 400` | Does the same in whole milliseconds a cell, up to 3,600,000. |
| `pause: 1.5` | Stands still, for up to 86,400 seconds. |
| `anim_dir: backward` | Sets the order of walk frames. |
| `{move_to: [3, 4], arrive: next_to, when_blocked: wait, timeout: 2}` | Walks [a route](#routes). It also takes `diagonal`, `foresee_ice`, `max_slides`, and the `storey` of the goal. |
| `{follow: hero, distance: 2, until_reached: true}` | Follows the hero. It also takes `diagonal`, `when_blocked`, `timeout` and `foresee_ice`. |
| `wander`, `{wander: 3, count: 10, pause: 0.5}` | Wanders anywhere, or within a radius. It also takes `diagonal`. |
| `{repeat: 4, steps: [up, down]}` | Takes those steps four times. |

## A mover of your own

An `ObjectMover` moves anything that is `ObjectMovable`. A subclass overrides any of five methods,
each plain or async. A run calls them in this order:

1. `on_move_start`, and then the hooks of that name.
2. For each step, the directions, the speed or the direction of the animation are set.
   `on_step_start` returns a code, its hooks run, and the step's time passes.
3. `on_step_end` returns the cell, which the mover writes. Then comes `on_step_settled`, and then
   the `on_step_end` hooks.
4. After the last step comes `on_move_end`, and then its hooks.

By default, a step with the code 0 lands on `target_of(step)` after `duration_of(step)`
microseconds. For any other code `is_blocked(code)` is true, so the step stays where it is and takes
no time. You can override these three too. A mover that has more state extends `snapshot()` and
`restore(data)`.

To give a floor's tiles such a mover, subclass the mover, the tile and the floor:

```python
from tilestep import DynamicTile, DynamicTileMover


class Careful(DynamicTileMover):
    def on_step_start(self, step, tile, controller):
        return 1 if tile.layer.map_layer.get_block(*self.target_of(step)) else 0


class CarefulTile(DynamicTile):
    def create_mover(self):
        return Careful(self)


class Maze(Floor):
    tile_type = CarefulTile


rat = Maze().add_layer("walls", [[0, 0, 0, 1]]).dynamic_layer.create_dynamic(2, 0, 0)
world.run(rat.mover.step(RIGHT, 9).run())
assert rat.x == 2
```
"""  # noqa: E501
