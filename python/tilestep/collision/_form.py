"""The space in a save: bodies, swords and rules by their entities, and rectangles by edges."""

from __future__ import annotations

from typing import Any

from ..world._internal import Form, Labels, State, Table, in_order


class SpaceForm(Form):
    """What play has added or removed is added or removed again."""

    def outline(self, state: State) -> Any:
        data, rects = state[self.name], {}
        for row in data["rects"]:
            key = in_order(row).decode()
            while key in rects:
                key += "+"
            rects[key] = row
        return Table(
            rules=Table({f"{min(row[:2])} {max(row[:2])}": row for row in data["rules"]}),
            solid=Table({str(row[0]): row for row in data["solid"]}),
            bodies={str(row["entity"]): row for row in data["bodies"]},
            swords={str(row["entity"]): row for row in data["swords"]},
            rects=rects,
        )

    def rebuild(self, outline: Any) -> State:
        data = {key: list(rows.values()) for key, rows in outline.items()}
        return {self.name: data | {"rules": sorted(data["rules"]), "solid": sorted(data["solid"])}}

    def relabel(self, state: State, labels: Labels) -> State:
        data = state[self.name]
        pairs = ((sorted(labels.each(row[:2])), row[2]) for row in data["rules"])
        new = {
            "rules": [[*ids, rule] for ids, rule in pairs if len(ids) == 2],
            "solid": [[labels.id(id), it] for id, it in data["solid"] if id not in labels.gone],
            "bodies": labels.rows(data["bodies"], "entity"),
            "swords": [
                row | {"thrower": labels.id(row["thrower"])}
                for row in labels.rows(data["swords"], "entity")
            ],
            "rects": [row for row in data["rects"] if row[0] not in labels.gone_floors],
        }
        return {self.name: new}
