"""# Signals and await

A script can connect to a signal or wait for it, since asyncio runs on the engine's main thread.

## Connections

`connect` takes any function. A connection to a method, or to a lambda that uses `self`, ends when
that object is freed.

A method of an engine object has all that a `Callable` has, as in `self.hurt.bind(3)`,
`self.add_child.call_deferred(node)` and `self.hit.emit.call_deferred(3, self)`. Type checkers know
this only of `@rpc` methods. To satisfy them, or to use any other function in this way, write
`Callable(self.hurt).bind(3)`.

## Starting a coroutine

Any callback may be `async`. It becomes an asyncio task, and runs at once up to its first wait.
GDScript can `await` an `async def` too.

Calling an `async def` from Python does not run it, here as anywhere. Either await it, or start it
with `start_task(self.patrol())`, which does what a plain call does in GDScript.
`asyncio.create_task` starts it only after the calling code has returned.

## What can be awaited

| Awaited | Result |
|---|---|
| a signal | `None`, its one argument, or a tuple of several |
| a `Tween`, a `Timer`, `get_tree().create_timer(1)` | `None`, when it ends |
| a GDScript function that suspends | its result; see `awaited` if it only sometimes does |
| `gather`, `TaskGroup`, `timeout`, `to_thread`, streams | as in any asyncio program |

`asyncio.sleep` and `asyncio.timeout` count real time, while `create_timer` honours pause and
`Engine.time_scale`. `asyncio.sleep(0)` waits for the next frame. The loop is always running, so
`asyncio.run` cannot be used on the main thread. Signals can be awaited only on that thread.

## When a task resumes and ends

A task resumes inside `emit`, as in GDScript, so `await a; await b` sees both signals even if they
are emitted in a row. Until its next wait, the task may do only what a handler of that signal may
do. After `body_entered` or `tree_exiting`, for example, it must add nodes with `call_deferred`.

A task is cancelled if the emitter that it waits for is freed, if the tween that it waits for is
killed, or if its own node is freed. It belongs to the node whose method it runs, or else to the
node whose code created it.
"""
