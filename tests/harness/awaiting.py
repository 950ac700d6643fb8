"""Async tests and fixtures, for a pytest whose event loop belongs to the engine.

pytest's hooks are synchronous, and the engine runs a frame only when they have returned. So a
fixture that must wait, or needs one that must, is handed out as a `Pending`, and is made later
by the same coroutine that awaits the test.
"""

import inspect

import pytest

_PENDING = pytest.StashKey[list]()


class Pending:
    """A fixture that has been asked for, but not made yet."""

    def __init__(self, function, arguments):
        self._function = function
        self._arguments = arguments
        self._generator = None

    async def make(self):
        made = self._function(**_values(self._arguments))
        if inspect.isasyncgenfunction(self._function):
            self._generator, self.value = made, await anext(made)
        elif inspect.isgeneratorfunction(self._function):
            self._generator, self.value = made, next(made)
        else:
            self.value = await made if inspect.iscoroutine(made) else made

    async def undo(self):
        if inspect.isasyncgen(self._generator):
            await anext(self._generator, None)
        elif self._generator:
            next(self._generator, None)


def _values(arguments):
    return {name: a.value if isinstance(a, Pending) else a for name, a in arguments.items()}


@pytest.hookimpl(tryfirst=True)
def pytest_fixture_setup(fixturedef, request):
    function = fixturedef.func
    arguments = {name: request.getfixturevalue(name) for name in fixturedef.argnames}
    waits = inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function)
    if not (waits or any(isinstance(argument, Pending) for argument in arguments.values())):
        return None
    assert fixturedef.scope == "function", "in the engine, an async fixture has function scope"
    pending = Pending(function, arguments)
    request.node.stash.setdefault(_PENDING, []).append(pending)
    fixturedef.cached_result = (pending, fixturedef.cache_key(request), None)
    return pending


async def call(item):
    """Make the test's pending fixtures, run it, and undo them."""
    __tracebackhide__ = True
    made = []
    try:
        for pending in item.stash.get(_PENDING, []):
            await pending.make()
            made.append(pending)
        arguments = {name: item.funcargs[name] for name in item._fixtureinfo.argnames}
        result = item.obj(**_values(arguments))
        if inspect.iscoroutine(result):
            await result
    finally:
        item.stash[_PENDING] = []
        for pending in reversed(made):
            await pending.undo()
