stats: {gold: 5}

items:
  potion:
    description: Gives back three hearts.
    can_use: wounds() > 0
    use: [{heal: {points: 6}, sound: drink}]
  lantern: {description: Lights the way into the cave., stack: 1}
  key: {name: Old key, description: It smells of bones., stack: 1}

# These come from python/game/rules.py.
commands: [heal]
functions: [wounds]

stories:
  # A cutscene. The player can save, load and undo in the middle of it.
  opening:
    on: arrive
    floor: Town
    once: true
    steps:
      - {move: hero, plan: [cells_per_second: 4, up: 3, cells_per_second: 6]}
      - {move: Biscuit, plan: [cells_per_second: 8, down: 1, right: 1, face: right]}
      - {say: Woof! Woof!, speaker: Biscuit}
      - {move: Biscuit, plan: [left: 1, up: 1, face: down]}
      - {say: "A traveller, and with a sword! Do you see that cave?", speaker: Elder}
      - {camera: [12, 5], wait: 1.2}
      - {say: My grandson Pip went in this morning. He has not come out., speaker: Elder}
      - {camera: hero, wait: 0.6}
      - {say: "Come over here, if you would help us.", speaker: Elder}
      - "(Walk with the arrow keys. To talk, face someone and press Enter.)"

  # The Elder has three pages. The first whose condition holds is the one that runs.
  homecoming:
    on: talk
    who: Elder
    when: flags.found_pip
    steps:
      - {leave_party: Pip, say: "Grandpa! I saw a real skeleton!", speaker: Pip}
      - {leave_party: Biscuit, say: Woof!, speaker: Biscuit}
      - And you will see nothing but turnips for a week, my boy.
      - Thank you, traveller. There will always be a bed for you here.
      - {sound: won, event: won}

  reminder:
    on: talk
    who: Elder
    when: flags.quest
    steps:
      - if: bag.lantern
        say: The cave is at the north end of the road. Hurry!
        else: You will need a lantern. The trader by the stall has one.

  quest:
    on: talk
    who: Elder
    steps:
      - say: Will you bring Pip home?
        choices:
          - I will.
          - {text: Not yet., cancel: true, goto: end}
      - {set: [flags.quest = true, stats.gold += 25], sound: coin}
      - Take these 25 gold, and buy a lantern from the trader.
      - {join_party: Biscuit, say: And take Biscuit. She knows the boy's scent.}

  # Nodes name the next two, in their Story Name.
  shop:
    - Lanterns and potions! I buy potions back at the same price.
    - shop: {currency: gold, sells: {lantern: 20, potion: 5}, buys: {potion: 5}}

  rescue:
    - if: flags.found_pip
      say: Can we go home now?
      goto: end
    - Biscuit! You found me!
    - I hid in here from the skeleton, and then the door locked itself.
    - {join_party: Pip, set: flags.found_pip = true, sound: heart}
    - {say: Pip joins you. Take him to the Elder., speaker: ""}

  loot:
    on: defeat
    steps:
      - {set: stats.gold += 2, sound: coin}
