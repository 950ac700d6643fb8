# Tiles are named in the custom data of tiles.tres. This file says how people and monsters move.

# The pictures of each step.
tiles:
  hero_down: {num: 101, walk: [hero_down_a, hero_down, hero_down_b, hero_down]}
  hero_up: {num: 102, walk: [hero_up_a, hero_up, hero_up_b, hero_up]}
  hero_right: {num: 103, walk: [hero_right_a, hero_right, hero_right_b, hero_right]}
  hero_left: {num: 104, walk: [hero_left_a, hero_left, hero_left_b, hero_left]}
  guard_down: {num: 105, walk: [guard_down_a, guard_down, guard_down_b, guard_down]}
  guard_up: {num: 106, walk: [guard_up_a, guard_up, guard_up_b, guard_up]}
  guard_right: {num: 107, walk: [guard_right_a, guard_right, guard_right_b, guard_right]}
  guard_left: {num: 108, walk: [guard_left_a, guard_left, guard_left_b, guard_left]}
  villager_down: {num: 109, walk: [villager_down_a, villager_down, villager_down_b, villager_down]}
  villager_up: {num: 110, walk: [villager_up_a, villager_up, villager_up_b, villager_up]}
  villager_right: {num: 111, walk: [villager_right_a, villager_right, villager_right_b, villager_right]}
  villager_left: {num: 112, walk: [villager_left_a, villager_left, villager_left_b, villager_left]}
  elder_down: {num: 113, walk: [elder_down_a, elder_down, elder_down_b, elder_down]}
  elder_up: {num: 114, walk: [elder_up_a, elder_up, elder_up_b, elder_up]}
  elder_right: {num: 115, walk: [elder_right_a, elder_right, elder_right_b, elder_right]}
  elder_left: {num: 116, walk: [elder_left_a, elder_left, elder_left_b, elder_left]}
  smith_down: {num: 117, walk: [smith_down_a, smith_down, smith_down_b, smith_down]}
  smith_up: {num: 118, walk: [smith_up_a, smith_up, smith_up_b, smith_up]}
  smith_right: {num: 119, walk: [smith_right_a, smith_right, smith_right_b, smith_right]}
  smith_left: {num: 120, walk: [smith_left_a, smith_left, smith_left_b, smith_left]}
  trader_down: {num: 121, walk: [trader_down_a, trader_down, trader_down_b, trader_down]}
  trader_up: {num: 122, walk: [trader_up_a, trader_up, trader_up_b, trader_up]}
  trader_right: {num: 123, walk: [trader_right_a, trader_right, trader_right_b, trader_right]}
  trader_left: {num: 124, walk: [trader_left_a, trader_left, trader_left_b, trader_left]}
  child_down: {num: 125, walk: [child_down_a, child_down, child_down_b, child_down]}
  child_up: {num: 126, walk: [child_up_a, child_up, child_up_b, child_up]}
  child_right: {num: 127, walk: [child_right_a, child_right, child_right_b, child_right]}
  child_left: {num: 128, walk: [child_left_a, child_left, child_left_b, child_left]}
  dog_down: {num: 129, walk: [dog_down_a, dog_down, dog_down_b, dog_down]}
  dog_up: {num: 130, walk: [dog_up_a, dog_up, dog_up_b, dog_up]}
  dog_right: {num: 131, walk: [dog_right_a, dog_right, dog_right_b, dog_right]}
  dog_left: {num: 132, walk: [dog_left_a, dog_left, dog_left_b, dog_left]}
  slime_down: {num: 133, walk: [slime_down_a, slime_down, slime_down_b, slime_down]}
  slime_up: {num: 134, walk: [slime_up_a, slime_up, slime_up_b, slime_up]}
  slime_right: {num: 135, walk: [slime_right_a, slime_right, slime_right_b, slime_right]}
  slime_left: {num: 136, walk: [slime_left_a, slime_left, slime_left_b, slime_left]}
  bat_down: {num: 137, walk: [bat_down_a, bat_down, bat_down_b, bat_down]}
  bat_up: {num: 138, walk: [bat_up_a, bat_up, bat_up_b, bat_up]}
  bat_right: {num: 139, walk: [bat_right_a, bat_right, bat_right_b, bat_right]}
  bat_left: {num: 140, walk: [bat_left_a, bat_left, bat_left_b, bat_left]}
  skeleton_down: {num: 141, walk: [skeleton_down_a, skeleton_down, skeleton_down_b, skeleton_down]}
  skeleton_up: {num: 142, walk: [skeleton_up_a, skeleton_up, skeleton_up_b, skeleton_up]}
  skeleton_right: {num: 143, walk: [skeleton_right_a, skeleton_right, skeleton_right_b, skeleton_right]}
  skeleton_left: {num: 144, walk: [skeleton_left_a, skeleton_left, skeleton_left_b, skeleton_left]}

# A moving tile takes the picture for the way that it faces.
faces:
  hero: {down: hero_down, up: hero_up, right: hero_right, left: hero_left}
  guard: {down: guard_down, up: guard_up, right: guard_right, left: guard_left}
  villager: {down: villager_down, up: villager_up, right: villager_right, left: villager_left}
  elder: {down: elder_down, up: elder_up, right: elder_right, left: elder_left}
  smith: {down: smith_down, up: smith_up, right: smith_right, left: smith_left}
  trader: {down: trader_down, up: trader_up, right: trader_right, left: trader_left}
  child: {down: child_down, up: child_up, right: child_right, left: child_left}
  dog: {down: dog_down, up: dog_up, right: dog_right, left: dog_left}
  slime: {down: slime_down, up: slime_up, right: slime_right, left: slime_left}
  bat: {down: bat_down, up: bat_up, right: bat_right, left: bat_left}
  skeleton: {down: skeleton_down, up: skeleton_up, right: skeleton_right, left: skeleton_left}
