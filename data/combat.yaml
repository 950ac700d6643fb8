# Fights. Each monster's own numbers are in actors.yaml. Speeds are cells a second.
safety: 1.2       # Seconds after a hit in which nothing hurts the hero.
sword_speed: 14
sword_return: 24  # The speed at which it flies back.
sword_rest: 0.35  # The least time between two throws.
bone_speed: 7
fireball_speed: 5
most_bats: 2      # The King summons no more while these live.

# The King's life is shared evenly among these. Each begins with his shield up.
# `haste` shortens his rests, but never his warnings.
phases:
  - {attacks: [slam, fire], fireballs: 1, haste: 1}
  - {attacks: [summon, cross, fire, slam], fireballs: 3, haste: 1.3}
  - {attacks: [cross, fire, slam, summon, fire, slam], fireballs: 5, haste: 1.8}
