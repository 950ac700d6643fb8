"""Small Tiled maps, as text."""

import json

import pytest

from tilestep import DataError, load_tiled

SHEET = """<tileset {head} name="t" tilewidth="16" tileheight="16" tilecount="12" columns="4"
 margin="1" spacing="2"><image source="t.png" width="72" height="54"/>{tiles}</tileset>"""


def tmx(body="", tiles="", head='orientation="orthogonal" tilewidth="16"', size=(3, 2)):
    """The body starts on line 4."""
    sheet = SHEET.format(head='firstgid="1"', tiles=tiles)
    return (
        f'<map {head} tileheight="16" width="{size[0]}" height="{size[1]}">\n{sheet}\n{body}</map>'
    )


def tmj(*layers, size=(3, 2)):
    sheet = {"firstgid": 1, "tilewidth": 16, "tileheight": 16, "tilecount": 12, "columns": 4}
    root = {"orientation": "orthogonal", "width": size[0], "height": size[1], "tilewidth": 16}
    root |= {"tileheight": 16, "tilesets": [sheet | {"image": "t.png"}], "layers": layers}
    return json.dumps(root, indent=1)


def layer(cells="1,2,3,\n4,5,0", more="", name="a"):
    return f'<layer name="{name}">{more}<data encoding="csv">\n{cells}\n</data></layer>'


def properties(**values):
    kinds = {bool: "bool", int: "int", float: "float", str: "string"}
    items = (
        f'<property name="{k}" type="{kinds[type(v)]}" value="{v}"/>' for k, v in values.items()
    )
    return f"<properties>{''.join(items)}</properties>"


def objects(*items):
    return f"<objectgroup>{''.join(items)}</objectgroup>"


def load(text, marks=None):
    return load_tiled("m.tmx", text=text, marks=marks)


def faults(text):
    with pytest.raises(DataError) as caught:
        load(text)
    return [str(fault) for fault in caught.value.faults]
