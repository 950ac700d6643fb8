stats: {hp: 500, attack: 10, defence: 10, gold: 0}
flags: {price: 20}

items:
  yellow_key: {description: Opens one yellow door.}
  blue_key: {description: Opens one blue door.}
  red_key: {description: Opens one red door.}

# The Tower's figures of a monster, as in monster('wizard', 'gold').
functions: [monster]

stories:
  # Tiles start these three, by rules.yaml. "who" is the tile's name, and "here" is its cell.
  take_key:
    - {give: "{who}", remove_tile: here, sound: key}

  unlock:
    args: [key]
    steps:
      - if: bag[key]
        take: "{key}"
        remove_tile: here
        sound: door
        else:
          - sound: locked
          - You need a key of this door's colour.

  gain:
    args: {hp: 0, attack: 0, defence: 0}
    steps:
      - set: [stats.hp += hp, stats.attack += attack, stats.defence += defence]
      - {remove_tile: here, sound: heart}

  # The Tower sets off these events. Of the stories that fit one, the first runs.
  knight_falls:
    on: defeat
    who: black_knight
    steps:
      - sound: hit
      - {say: "You counted every blow... The crown is yours.", speaker: Black Knight}

  victory:
    on: defeat
    steps:
      - sound: hit

  too_strong:
    on: outmatched
    steps:
      - sound: hurt
      - if: stats.attack <= monster(who, 'defence')
        say: Your blows would glance off. You need an attack above {monster(who, 'defence')}.
        else: You would not live through this fight. Come back stronger.

  # The node Smith names this one.
  shop:
    - say: Better gear for {flags.price} gold. You have {stats.gold}.
      choices:
        - {text: Attack +3, enabled: stats.gold >= flags.price, set: stats.attack += 3}
        - {text: Defence +4, enabled: stats.gold >= flags.price, set: stats.defence += 4}
        - {text: HP +100, enabled: stats.gold >= flags.price, set: stats.hp += 100}
        - {text: Not now, cancel: true, goto: end}
    - set: [stats.gold -= flags.price, flags.price += 10]
    - {sound: coin, goto: shop}
