# The tiles of dungeon.tres. Its custom data names them, and says which are solid or pushable.
# Variants share a name: the number here is that of the first, and a rule holds for them all.
tiles:
  # Ground
  floor: 1
  carpet: 2
  ice: 3
  chasm: 4
  water: 5
  lava: 6
  bridge: 7
  ledge_down: 8
  ledge_left: 9
  ledge_right: 10
  ledge_up: 11
  rune: 12
  stairs_down: 13
  stairs_up: 14
  plate_red: 15
  plate_blue: 16
  plate_green: 17
  plate_gold: 18

  # Walls, and things to use
  wall: 30
  torch: 31
  pillar: 32
  rock: 33
  barrel: 34
  pot: 35
  brazier: 36
  sign: 37
  box: 38
  box_on_plate: 39
  door: 40
  door_open: 41
  chest: 42
  chest_open: 43
  gate_red: 44
  gate_blue: 45
  gate_green: 46
  gate_gold: 47
  gate_open: 48
  crystal_red: 49
  crystal_blue: 50
  crystal_green: 51
  crystal_gold: 52
  crystal_lit: 53

  # Items and missiles
  key: 70
  coin: 71
  heart: 72
  potion: 73
  ember: 74
  sword: 75
  bone: 76
  fireball: 77
  heart_container: 78
  whetstone: 79

  # Furniture
  statue: 100
  bookshelf: 101
  table: 102
  bed: 103
  rack: 104
  armour: 105
  anvil: 106
  sacks: 107
  ice_spike: 108
  mushroom: 109
  stalagmite: 110
  throne: 111
  hoard: 112
  plant: 113
  lantern: 114
  counter: 115
  candles: 116
  cauldron: 117

  hero_down:
    num: 200
    source: 1
    atlas: [0, 0]
    walk: [hero_down_a, hero_down, hero_down_b, hero_down]
  hero_down_a: {num: 201, source: 1, atlas: [1, 0]}
  hero_down_b: {num: 202, source: 1, atlas: [2, 0]}
  hero_up:
    num: 203
    source: 1
    atlas: [3, 0]
    walk: [hero_up_a, hero_up, hero_up_b, hero_up]
  hero_up_a: {num: 204, source: 1, atlas: [4, 0]}
  hero_up_b: {num: 205, source: 1, atlas: [5, 0]}
  hero_right:
    num: 206
    source: 1
    atlas: [6, 0]
    walk: [hero_right_a, hero_right, hero_right_b, hero_right]
  hero_right_a: {num: 207, source: 1, atlas: [7, 0]}
  hero_right_b: {num: 208, source: 1, atlas: [8, 0]}
  hero_left:
    num: 209
    source: 1
    atlas: [9, 0]
    walk: [hero_left_a, hero_left, hero_left_b, hero_left]
  hero_left_a: {num: 210, source: 1, atlas: [10, 0]}
  hero_left_b: {num: 211, source: 1, atlas: [11, 0]}

  guard_down:
    num: 220
    source: 1
    atlas: [0, 1]
    walk: [guard_down_a, guard_down, guard_down_b, guard_down]
  guard_down_a: {num: 221, source: 1, atlas: [1, 1]}
  guard_down_b: {num: 222, source: 1, atlas: [2, 1]}
  guard_up:
    num: 223
    source: 1
    atlas: [3, 1]
    walk: [guard_up_a, guard_up, guard_up_b, guard_up]
  guard_up_a: {num: 224, source: 1, atlas: [4, 1]}
  guard_up_b: {num: 225, source: 1, atlas: [5, 1]}
  guard_right:
    num: 226
    source: 1
    atlas: [6, 1]
    walk: [guard_right_a, guard_right, guard_right_b, guard_right]
  guard_right_a: {num: 227, source: 1, atlas: [7, 1]}
  guard_right_b: {num: 228, source: 1, atlas: [8, 1]}
  guard_left:
    num: 229
    source: 1
    atlas: [9, 1]
    walk: [guard_left_a, guard_left, guard_left_b, guard_left]
  guard_left_a: {num: 230, source: 1, atlas: [10, 1]}
  guard_left_b: {num: 231, source: 1, atlas: [11, 1]}

  elder_down:
    num: 240
    source: 1
    atlas: [0, 2]
    walk: [elder_down_a, elder_down, elder_down_b, elder_down]
  elder_down_a: {num: 241, source: 1, atlas: [1, 2]}
  elder_down_b: {num: 242, source: 1, atlas: [2, 2]}
  elder_up:
    num: 243
    source: 1
    atlas: [3, 2]
    walk: [elder_up_a, elder_up, elder_up_b, elder_up]
  elder_up_a: {num: 244, source: 1, atlas: [4, 2]}
  elder_up_b: {num: 245, source: 1, atlas: [5, 2]}
  elder_right:
    num: 246
    source: 1
    atlas: [6, 2]
    walk: [elder_right_a, elder_right, elder_right_b, elder_right]
  elder_right_a: {num: 247, source: 1, atlas: [7, 2]}
  elder_right_b: {num: 248, source: 1, atlas: [8, 2]}
  elder_left:
    num: 249
    source: 1
    atlas: [9, 2]
    walk: [elder_left_a, elder_left, elder_left_b, elder_left]
  elder_left_a: {num: 250, source: 1, atlas: [10, 2]}
  elder_left_b: {num: 251, source: 1, atlas: [11, 2]}

  smith_down:
    num: 260
    source: 1
    atlas: [0, 3]
    walk: [smith_down_a, smith_down, smith_down_b, smith_down]
  smith_down_a: {num: 261, source: 1, atlas: [1, 3]}
  smith_down_b: {num: 262, source: 1, atlas: [2, 3]}
  smith_up:
    num: 263
    source: 1
    atlas: [3, 3]
    walk: [smith_up_a, smith_up, smith_up_b, smith_up]
  smith_up_a: {num: 264, source: 1, atlas: [4, 3]}
  smith_up_b: {num: 265, source: 1, atlas: [5, 3]}
  smith_right:
    num: 266
    source: 1
    atlas: [6, 3]
    walk: [smith_right_a, smith_right, smith_right_b, smith_right]
  smith_right_a: {num: 267, source: 1, atlas: [7, 3]}
  smith_right_b: {num: 268, source: 1, atlas: [8, 3]}
  smith_left:
    num: 269
    source: 1
    atlas: [9, 3]
    walk: [smith_left_a, smith_left, smith_left_b, smith_left]
  smith_left_a: {num: 270, source: 1, atlas: [10, 3]}
  smith_left_b: {num: 271, source: 1, atlas: [11, 3]}

  trader_down:
    num: 280
    source: 1
    atlas: [0, 4]
    walk: [trader_down_a, trader_down, trader_down_b, trader_down]
  trader_down_a: {num: 281, source: 1, atlas: [1, 4]}
  trader_down_b: {num: 282, source: 1, atlas: [2, 4]}
  trader_up:
    num: 283
    source: 1
    atlas: [3, 4]
    walk: [trader_up_a, trader_up, trader_up_b, trader_up]
  trader_up_a: {num: 284, source: 1, atlas: [4, 4]}
  trader_up_b: {num: 285, source: 1, atlas: [5, 4]}
  trader_right:
    num: 286
    source: 1
    atlas: [6, 4]
    walk: [trader_right_a, trader_right, trader_right_b, trader_right]
  trader_right_a: {num: 287, source: 1, atlas: [7, 4]}
  trader_right_b: {num: 288, source: 1, atlas: [8, 4]}
  trader_left:
    num: 289
    source: 1
    atlas: [9, 4]
    walk: [trader_left_a, trader_left, trader_left_b, trader_left]
  trader_left_a: {num: 290, source: 1, atlas: [10, 4]}
  trader_left_b: {num: 291, source: 1, atlas: [11, 4]}

  slime_down:
    num: 300
    source: 1
    atlas: [0, 5]
    walk: [slime_down_a, slime_down, slime_down_b, slime_down]
  slime_down_a: {num: 301, source: 1, atlas: [1, 5]}
  slime_down_b: {num: 302, source: 1, atlas: [2, 5]}
  slime_up:
    num: 303
    source: 1
    atlas: [3, 5]
    walk: [slime_up_a, slime_up, slime_up_b, slime_up]
  slime_up_a: {num: 304, source: 1, atlas: [4, 5]}
  slime_up_b: {num: 305, source: 1, atlas: [5, 5]}
  slime_right:
    num: 306
    source: 1
    atlas: [6, 5]
    walk: [slime_right_a, slime_right, slime_right_b, slime_right]
  slime_right_a: {num: 307, source: 1, atlas: [7, 5]}
  slime_right_b: {num: 308, source: 1, atlas: [8, 5]}
  slime_left:
    num: 309
    source: 1
    atlas: [9, 5]
    walk: [slime_left_a, slime_left, slime_left_b, slime_left]
  slime_left_a: {num: 310, source: 1, atlas: [10, 5]}
  slime_left_b: {num: 311, source: 1, atlas: [11, 5]}

  bat_down:
    num: 320
    source: 1
    atlas: [0, 6]
    walk: [bat_down_a, bat_down, bat_down_b, bat_down]
  bat_down_a: {num: 321, source: 1, atlas: [1, 6]}
  bat_down_b: {num: 322, source: 1, atlas: [2, 6]}
  bat_up:
    num: 323
    source: 1
    atlas: [3, 6]
    walk: [bat_up_a, bat_up, bat_up_b, bat_up]
  bat_up_a: {num: 324, source: 1, atlas: [4, 6]}
  bat_up_b: {num: 325, source: 1, atlas: [5, 6]}
  bat_right:
    num: 326
    source: 1
    atlas: [6, 6]
    walk: [bat_right_a, bat_right, bat_right_b, bat_right]
  bat_right_a: {num: 327, source: 1, atlas: [7, 6]}
  bat_right_b: {num: 328, source: 1, atlas: [8, 6]}
  bat_left:
    num: 329
    source: 1
    atlas: [9, 6]
    walk: [bat_left_a, bat_left, bat_left_b, bat_left]
  bat_left_a: {num: 330, source: 1, atlas: [10, 6]}
  bat_left_b: {num: 331, source: 1, atlas: [11, 6]}

  skeleton_down:
    num: 340
    source: 1
    atlas: [0, 7]
    walk: [skeleton_down_a, skeleton_down, skeleton_down_b, skeleton_down]
  skeleton_down_a: {num: 341, source: 1, atlas: [1, 7]}
  skeleton_down_b: {num: 342, source: 1, atlas: [2, 7]}
  skeleton_up:
    num: 343
    source: 1
    atlas: [3, 7]
    walk: [skeleton_up_a, skeleton_up, skeleton_up_b, skeleton_up]
  skeleton_up_a: {num: 344, source: 1, atlas: [4, 7]}
  skeleton_up_b: {num: 345, source: 1, atlas: [5, 7]}
  skeleton_right:
    num: 346
    source: 1
    atlas: [6, 7]
    walk: [skeleton_right_a, skeleton_right, skeleton_right_b, skeleton_right]
  skeleton_right_a: {num: 347, source: 1, atlas: [7, 7]}
  skeleton_right_b: {num: 348, source: 1, atlas: [8, 7]}
  skeleton_left:
    num: 349
    source: 1
    atlas: [9, 7]
    walk: [skeleton_left_a, skeleton_left, skeleton_left_b, skeleton_left]
  skeleton_left_a: {num: 350, source: 1, atlas: [10, 7]}
  skeleton_left_b: {num: 351, source: 1, atlas: [11, 7]}

  king_down:
    num: 360
    source: 2
    atlas: [0, 0]
    walk: [king_down_a, king_down, king_down_b, king_down]
  king_down_a: {num: 361, source: 2, atlas: [1, 0]}
  king_down_b: {num: 362, source: 2, atlas: [2, 0]}
  king_up:
    num: 363
    source: 2
    atlas: [3, 0]
    walk: [king_up_a, king_up, king_up_b, king_up]
  king_up_a: {num: 364, source: 2, atlas: [4, 0]}
  king_up_b: {num: 365, source: 2, atlas: [5, 0]}
  king_right:
    num: 366
    source: 2
    atlas: [6, 0]
    walk: [king_right_a, king_right, king_right_b, king_right]
  king_right_a: {num: 367, source: 2, atlas: [7, 0]}
  king_right_b: {num: 368, source: 2, atlas: [8, 0]}
  king_left:
    num: 369
    source: 2
    atlas: [9, 0]
    walk: [king_left_a, king_left, king_left_b, king_left]
  king_left_a: {num: 370, source: 2, atlas: [10, 0]}
  king_left_b: {num: 371, source: 2, atlas: [11, 0]}

faces:
  hero: {down: hero_down, up: hero_up, right: hero_right, left: hero_left}
  guard: {down: guard_down, up: guard_up, right: guard_right, left: guard_left}
  elder: {down: elder_down, up: elder_up, right: elder_right, left: elder_left}
  smith: {down: smith_down, up: smith_up, right: smith_right, left: smith_left}
  trader: {down: trader_down, up: trader_up, right: trader_right, left: trader_left}
  slime: {down: slime_down, up: slime_up, right: slime_right, left: slime_left}
  bat: {down: bat_down, up: bat_up, right: bat_right, left: bat_left}
  skeleton: {down: skeleton_down, up: skeleton_up, right: skeleton_right, left: skeleton_left}
  king: {down: king_down, up: king_up, right: king_right, left: king_left}
