"""# Tiled maps

`load_tiled` reads a map from the [Tiled](https://www.mapeditor.org) editor, in TMX or JSON, without
the engine. The node `TiledLevel` draws a map, and `tilestep play FILE` plays one.

```python
from tilestep import Realm, World, load_tiled

YARD = '''
<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="yard" tilewidth="16" tileheight="16" tilecount="4" columns="2">
  <image source="yard.png"/>
 </tileset>
 <layer name="Ground"><data encoding="csv">1,1,1</data></layer>
 <layer name="Collision" visible="0"><data encoding="csv">0,0,2</data></layer>
 <objectgroup><object type="mud" x="16" y="0" width="16" height="16"/></objectgroup>
</map>
'''

marks = {"layer:Collision": "solid", "class:mud": "cost: 3"}
level = load_tiled("yard.tmx", text=YARD, marks=marks).level
cells = level.rules.cells["yard"]
assert cells[2, 0].solid and cells[1, 0].cost == 3
assert level.build(Realm(World())).name == "yard"
```

## What becomes of a map

`TiledMap.level` is a `Level`, and the rest of the `TiledMap` holds what drawing needs.

- The floor is named after the file, without its suffix.
- Each tile layer, hidden or not and in any group, is a static layer. Their `z_index` is 0, 1, 2 and
  so on from the bottom. A repeated name gets a number, as in `walls 2`.
- The chunks of an infinite map become one layer, whose `origin` may be negative.
- A tile's number is its global id, with its flips in the top three bits.
- A tile's property `name`, or else its class, is an entry of `names`. If tiles share a name, the
  first has it.
- Each object is a `Spawn` on the nearest tile layer below it, with the object's name and
  properties, its class as `kind`, and its tile as `num`.
- The map's properties are `properties`, and the one called `title` is also `title`.

A tile object's cell is the one on which it stands, however tall its picture is. A rectangle, an
ellipse or a text has the cell of its middle, and a polygon or a polyline has that of its first
corner. Rotation and the offsets of object layers count. An object's own properties win over those
of its template, and those win over the properties of its tile.

::: tilestep.levels._tiled.marks

::: tilestep.levels._tiled.rules

## Staggered and hexagonal maps

These are read on both stagger axes, with odd or even rows shifted. Cells keep Tiled's coordinates,
and `level.floor.board` tells which are neighbours: four on a staggered map, and six on a hexagonal
one. Steps, routes and sight follow that `Board`.

Hexagons may have any side length. One that is turned by 60 or 120 degrees keeps Tiled's bits in its
number, and is drawn turned. A turn by 120 degrees is bit 28, which `TILE_MASK` does not clear, but
such a tile still has the name and the rule of the plain one.

## What is supported

The reader takes what Tiled opens and draws, back to its first versions. Cells may be CSV, XML
elements, or base64 that is plain or packed with zlib, gzip or Zstandard. Tilesets and templates may
be XML or JSON, whichever the map is, and images may be embedded. The reader is the kit's own,
because a message must name the line of a fault, which libraries such as pytiled_parser do not keep.

Where Tiled carries on, so does the reader, with a warning:

- If the id of a layer or an object is repeated, both are kept.
- If a property, a key or a `firstgid` is repeated, the last holds. A tile that is described twice
  has the properties of both descriptions.
- If an image has another size than its tileset says, the image decides how many tiles and columns
  there are.
- A tile whose image or tileset is missing, or that its tileset lacks, keeps its number and is a
  plain colour. So is a tile whose image is not PNG, JPEG, WebP, BMP, TGA or SVG.
- An object whose template is missing has only what the map says of it.
- A frame of an animation is left out if its tileset lacks the tile that it shows.
- If a layer has no cells, or too few `<tile>` elements, the rest of it is empty.
- An unknown key or element is left out, and so is a value that cannot be read, but a property keeps
  its value as it is written.
- An oblique map is drawn upright.
- Capsules, blend modes, underlined and struck-out text, and a tileset's render size and fill mode
  are drawn without that feature.
- Collision shapes on a tile with no `solid` property and no mark stop Godot's bodies, but no
  walker.

What only Tiled's own tools use is passed over: terrains, Wang sets, probabilities, allowed
transformations, locks and editor settings. A Tiled world and an LDtk file are refused by those
names. Give one of the world's maps instead, or have LDtk export TMX.

## Faults and limits

A fault is something that Tiled refuses or cannot draw, such as damaged cells or a tileset with
wrong syntax. `load_tiled` raises a `DataError` with all the faults of the map and of the files that
it names. Wrong XML or JSON syntax ends the reading of that file. `tilestep check` also takes a
tileset or a template by itself.

A map can name tilesets, templates and images, which must be plain local files with a suffix of
their kind. Addresses and declarations of XML entities are refused.

| Limit | For a map with all that it names |
|---|---|
| bytes | 64,000,000 |
| cells, counting all layers and the gaps between chunks | 16,777,216 |
| decompressed bytes | four for each declared cell |
| layers, chunks, described tiles, objects, corners and properties | 250,000 |
| cells with a rule from a layer or an object | 2,097,152 |
| nesting | 100 |
"""
