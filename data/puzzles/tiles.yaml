# The tiles of dungeon.tres under the names that a SokobanLevel asks for.
tiles:
  goal: {source: 5, atlas: [3, 6]}
  box_on_goal: {source: 4, atlas: [1, 0]}
  wall: {source: 0, atlas: [0, 9]}
  wall_top: {source: 0, atlas: [0, 5]}
  floor: {source: 0, atlas: [0, 3]}
  hero_down: {source: 1, atlas: [0, 0]}
  hero_down_a: {source: 1, atlas: [1, 0]}
  hero_down_b: {source: 1, atlas: [2, 0]}
  hero_up: {source: 1, atlas: [3, 0]}
  hero_up_a: {source: 1, atlas: [4, 0]}
  hero_up_b: {source: 1, atlas: [5, 0]}
  hero_right: {source: 1, atlas: [6, 0]}
  hero_right_a: {source: 1, atlas: [7, 0]}
  hero_right_b: {source: 1, atlas: [8, 0]}
  hero_left: {source: 1, atlas: [9, 0]}
  hero_left_a: {source: 1, atlas: [10, 0]}
  hero_left_b: {source: 1, atlas: [11, 0]}
faces:
  hero: {down: hero_down, up: hero_up, right: hero_right, left: hero_left}
