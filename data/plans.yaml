# Guards' rounds, which a marker names in its metadata `guard`, and the moves of cutscenes.
plans:
  # The King looms, backs to the brink with his eyes on Wren, leaps the chasm and walks off the map.
  king_backs_away: [speed: 260, forward: 1, speed: 480, anim_dir: backward, backward: 2]
  king_jumps: [speed: 150, {jump: [0, -4], rel: true}]
  king_leaves: [speed: 220, anim_dir: forward, up: 6]
  look_up: [face: up]

  hall_beat:
    patrol: true
    steps: [speed: 450, right: 5, left: 5]

  # Round a mess table, from either of two opposite corners.
  mess_round:
    patrol: true
    steps: [speed: 400, right: 4, down: 3, left: 4, up: 3]
  mess_round_far:
    patrol: true
    steps: [speed: 400, left: 4, up: 3, right: 4, down: 3]

  # He never turns his head, so there is no moment at which to slip by.
  sentry:
    patrol: true
    steps: [speed: 900, anim_dir: forward, forward: 1, anim_dir: backward, backward: 1]

  pool_round:
    patrol: true
    steps: [speed: 560, right: 4, down: 4, left: 4, up: 4]
  pool_round_far:
    patrol: true
    steps: [speed: 560, left: 4, up: 4, right: 4, down: 4]
