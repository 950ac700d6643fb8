# What tiles do. "attack" is the Tower's own story, and the others are in stories.yaml.
rules:
  green_slime: {solid: true, on_hit: attack}
  red_slime: {solid: true, on_hit: attack}
  cave_bat: {solid: true, on_hit: attack}
  bone_soldier: {solid: true, on_hit: attack}
  wizard: {solid: true, on_hit: attack}
  black_knight: {solid: true, on_hit: attack}

  yellow_key: {on_enter: take_key}
  blue_key: {on_enter: take_key}
  red_key: {on_enter: take_key}
  yellow_door: {solid: true, on_hit: unlock(key=yellow_key)}
  blue_door: {solid: true, on_hit: unlock(key=blue_key)}
  red_door: {solid: true, on_hit: unlock(key=red_key)}

  potion: {on_enter: gain(hp=50)}
  blue_potion: {on_enter: gain(hp=150)}
  red_gem: {on_enter: gain(attack=3)}
  blue_gem: {on_enter: gain(defence=3)}
  sword: {on_enter: gain(attack=8)}
  shield: {on_enter: gain(defence=8)}
