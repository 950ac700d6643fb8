# Who is in the dungeon. Distances are cells, times are seconds, and a heart is 2 hit points.
players:
  wren: {max_hp: 8, damage: 1, reach: 6}  # The reach is that of her thrown sword.

# A monster marks the cells that it is about to strike, waits for its `wind_up`, and strikes.
# Then it rests for its `cooldown`. None of them gives up a chase.
monsters:
  slime:
    max_hp: 2
    sight: 5
    speed: 1.5
    chase_speed: 2
    wind_up: 0.9
    patience: 86400
    cooldown: 1.2
    drops: [{item: coin, weight: 3}, {item: heart, weight: 1}]
  bat:
    max_hp: 1
    sight: 7
    reach: 3
    speed: 4
    chase_speed: 4.5
    wind_up: 0.75
    patience: 86400
    cooldown: 1.4
    drops: [{item: coin, weight: 2}, {item: heart, weight: 1}, {weight: 1}]
  skeleton:
    max_hp: 4
    sight: 9
    reach: 8
    speed: 2
    chase_speed: 3
    wind_up: 0.8
    patience: 86400
    cooldown: 1.8
    drops: [{item: coin, weight: 5}, {item: heart, weight: 4}, {item: potion, weight: 1}]
  king:
    max_hp: 36
    size: [2, 2]
    damage: 2
    reach: 14
    speed: 2.5
    wind_up: 1.15
    patience: 86400
    cooldown: 1.6
    drops: [{item: ember}]

npcs:
  elder: {dialogue: elder, speaker: Elder}
  smith: {dialogue: smith, speaker: Smith}
  trader: {dialogue: trader, speaker: Trader}
