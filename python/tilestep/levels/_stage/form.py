"""Stages in a save: each battle zone by its id."""

from __future__ import annotations

from typing import Any

from ...world._internal import Form, Joining, Labels, State


class StageForm(Form):
    """A zone that a patch has added waits, and one that it has removed is forgotten."""

    def relabel(self, state: State, labels: Labels) -> State:
        return {
            name: data
            | {
                "runner": labels.id(data["runner"]),
                "enemies": {zone: labels.each(ids) for zone, ids in data["enemies"].items()},
            }
            for name, data in self.parts(state).items()
            if name.removeprefix(self.name) not in labels.gone_floors
        }

    def align(self, base: State, saved: State) -> tuple[State, State]:
        return {name: it for name, it in self.parts(base).items() if name in saved}, self.parts(
            saved
        )

    def fit(self, state: State, changes: Any, joining: Joining) -> State:
        parts = {}
        for name in self.parts(state).keys() & joining.base.keys():
            zones, data = joining.base[name]["states"], state[name]
            parts[name] = data | {
                key: {zone: it for zone, it in data[key].items() if zone in zones}
                for key in ("states", "enemies")
            }
        return parts
