plans:
  # Along the carpet, round the pillar and back, then a look into the room.
  patrol:
    loop: true
    steps:
      - speed: 320
      - right: 9
      - down: 3
      - left: 2
      - up: 3
      - left: 7
      - down: 1
      - anim_dir: backward
      - backward: 1
      - anim_dir: forward
