# The moves of cutscenes, and of a guard whose node has a Plan Name in place of Waypoints.
plans:
  # The King looms, backs to the brink with his eyes on Wren, leaps the chasm and walks off the map.
  king_backs_away: [speed: 260, forward: 1, speed: 480, anim_dir: backward, backward: 2]
  king_jumps: [speed: 150, {jump: [0, -4], rel: true}]
  king_leaves: [speed: 220, anim_dir: forward, up: 6]
  look_up: [face: up]

  # He never turns his head, so there is no moment at which to slip by.
  sentry:
    patrol: true
    steps: [face: down, speed: 900, anim_dir: forward, forward: 1, anim_dir: backward, backward: 1]
