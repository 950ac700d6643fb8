# The people of dungeon.tres. Its other tiles are named in its custom data.
tiles:
  # Named in the TileSet's custom data, and numbered here for the rules.
  plate: 101
  box: 102
  box_on_plate: 103
  hero_down:
    source: 1
    atlas: [0, 0]
    walk: [hero_down_a, hero_down, hero_down_b, hero_down]
  hero_down_a: {source: 1, atlas: [1, 0]}
  hero_down_b: {source: 1, atlas: [2, 0]}
  hero_up:
    source: 1
    atlas: [3, 0]
    walk: [hero_up_a, hero_up, hero_up_b, hero_up]
  hero_up_a: {source: 1, atlas: [4, 0]}
  hero_up_b: {source: 1, atlas: [5, 0]}
  hero_right:
    source: 1
    atlas: [6, 0]
    walk: [hero_right_a, hero_right, hero_right_b, hero_right]
  hero_right_a: {source: 1, atlas: [7, 0]}
  hero_right_b: {source: 1, atlas: [8, 0]}
  hero_left:
    source: 1
    atlas: [9, 0]
    walk: [hero_left_a, hero_left, hero_left_b, hero_left]
  hero_left_a: {source: 1, atlas: [10, 0]}
  hero_left_b: {source: 1, atlas: [11, 0]}

  guard_down:
    source: 1
    atlas: [0, 1]
    walk: [guard_down_a, guard_down, guard_down_b, guard_down]
  guard_down_a: {source: 1, atlas: [1, 1]}
  guard_down_b: {source: 1, atlas: [2, 1]}
  guard_up:
    source: 1
    atlas: [3, 1]
    walk: [guard_up_a, guard_up, guard_up_b, guard_up]
  guard_up_a: {source: 1, atlas: [4, 1]}
  guard_up_b: {source: 1, atlas: [5, 1]}
  guard_right:
    source: 1
    atlas: [6, 1]
    walk: [guard_right_a, guard_right, guard_right_b, guard_right]
  guard_right_a: {source: 1, atlas: [7, 1]}
  guard_right_b: {source: 1, atlas: [8, 1]}
  guard_left:
    source: 1
    atlas: [9, 1]
    walk: [guard_left_a, guard_left, guard_left_b, guard_left]
  guard_left_a: {source: 1, atlas: [10, 1]}
  guard_left_b: {source: 1, atlas: [11, 1]}

faces:
  hero: {down: hero_down, up: hero_up, right: hero_right, left: hero_left}
  guard: {down: guard_down, up: guard_up, right: guard_right, left: guard_left}
