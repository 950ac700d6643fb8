# The tiles of tiles.tres that scripts and rules know by name.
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

# Face bindings: a moving tile takes the picture for the way that it faces.
faces:
  hero: {down: hero_down, up: hero_up, right: hero_right, left: hero_left}
