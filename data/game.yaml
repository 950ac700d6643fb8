# The game's numbers. Monsters and the hero's health are in actors.yaml.

# From top to bottom, which gives each floor its number. A name is a node in dungeon.tscn.
floors:
  - {name: Cellar, title: The Lamplighter's Cellar}
  - {name: Vault, title: The Old Vault}
  - {name: Barracks, title: The Barracks}
  - {name: Icehouse, title: The Icehouse}
  - {name: Forge, title: The Forge}
  - {name: Cavern, title: The Glowing Deep}
  - {name: Throne, title: The Hollow Throne}

step_time: 160      # milliseconds for each of the hero's steps

caught_pause: 0.8   # seconds until a caught hero is sent back

# In half hearts.
heart: 2
potion: 6
heart_container: 2

# The figures of cutscenes that are larger than one cell.
cast_sizes:
  king: [2, 2]

texts:
  walk: "{walk}: walk"
  locked: Locked. There must be a key somewhere.
  barred: It opens when its plates have crates and its crystals are lit.
  found: You found {what}.
  caught: Spotted! Keep out of their sight.
  no_potion: You have no potion.
  healthy: You are not hurt.

# All that a chest, a pot or a pick-up may hold.
item_names:
  coin: {one: a coin, many: coins}
  key: {one: a key, many: keys}
  heart: {one: a heart, many: hearts}
  potion: {one: a potion, many: potions}
  sword: {one: a sword, many: swords}
  whetstone: {one: a whetstone, many: whetstones}
  heart_container: {one: a heart container, many: heart containers}
  ember: {one: an ember, many: embers}
