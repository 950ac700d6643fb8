# What each tile does. The triggers are carried out in python/game/rules/.
# Doors, gates, chests, signs and pick-ups get their rules from their nodes.
rules:
  0: solid

  # The ground.
  ice: slippery
  chasm: solid
  water: solid
  lava: solid
  rune: {on_enter: rune}
  ledge_down: {no_enter: [left, up, right], no_leave: [left, up, right], on_enter: hop}
  ledge_left: {no_enter: [up, right, down], no_leave: [up, right, down], on_enter: hop}
  ledge_right: {no_enter: [left, up, down], no_leave: [left, up, down], on_enter: hop}
  ledge_up: {no_enter: [left, right, down], no_leave: [left, right, down], on_enter: hop}
  plate_red: &plate {on_enter: onto_plate, on_leave: off_plate}
  plate_blue: *plate
  plate_green: *plate
  plate_gold: *plate

  # What stands in the way.
  wall: &wall [solid, opaque]
  pillar: *wall
  rock: *wall
  barrel: *wall
  torch: *wall
  crystal_red: *wall
  crystal_blue: *wall
  crystal_green: *wall
  crystal_gold: *wall
  crystal_lit: *wall
  pot: *wall
  armour: *wall
  bookshelf: *wall
  ice_spike: *wall
  rack: *wall
  stalagmite: *wall
  statue: *wall
  throne: *wall
  anvil: solid
  bed: solid
  brazier: solid
  candles: solid
  cauldron: solid
  counter: solid
  hoard: solid
  lantern: solid
  mushroom: solid
  plant: solid
  sacks: solid
  table: solid
  box: [pushable, opaque]
  box_on_plate: [pushable, opaque]
