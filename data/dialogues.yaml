# All that is said or read outside cutscenes.
# Actors name theirs in actors.yaml, signs in a marker's metadata `sign`.
dialogues:
  # The Cellar.
  elder:
    - say: Yes, my dear?
      choices:
        - text: How do I get down?
          then:
            - Crates on plates open the gates of the same colour. Your grandfather distrusted handles.
        - text: What if I get stuck?
          then:
            - Take back a step, or begin the floor again. I wish I had known that at your age.
        - text: Who is he?
          then:
            - A king who kept everything and shared nothing, until there was nothing left inside.
        - text: Keep the kettle on
          then:
            - On what? Hurry back.
  cellar_gold:
    - The elder's rainy-day money. Not needed for going down, and not to be mentioned to the elder.
  cellar_stocktaking:
    - A crate in the right place may still be in the way.

  # The Vault.
  vault_welcome:
    - TOWN VAULT. Please do not leave the key on the island again.
  vault_cupboard:
    - The cupboard is empty. We lock it because it is the only place with room to turn round.
  vault_treasury:
    - Stairs ahead, treasury to the left. The spare key is filed under Crates.

  # The Barracks.
  barracks_orders:
    - "STANDING ORDERS: Look three paces ahead. Never look sideways. That is how it starts."
  barracks_sentry:
    - Sentry of the Year, for not blinking. Once guarded the side of a crate for a week.

  # The Icehouse.
  icehouse_welcome:
    - Floor may be slippery. Stopping is provided by the scenery.
  icehouse_brake:
    - Nothing to stop against? Bring your own.

  # The Throne.
  throne_audience:
    - His Majesty is not at home to heroes, pedlars or lamplighters. Last shop before the throne.

  # The Forge and the Cavern
  smith:
    - {if: sword, say: "Throw first, then step aside. She always finds her way home.", goto: end}
    - A lamplighter, this far down? And with nothing but a wick trimmer!
    - The King had me forge him a sword that comes back when it is thrown. He never paid.
    - {say: So it is yours. Bring the ember home., give: sword}
    - It flies over lava, breaks pots and wakes crystals. Try the red one below us.
  trader:
    - label: menu
      say: Coins are no use where you are going. What will it be?
      choices:
        - {text: Potions, shop: {currency: coin, sells: {potion: 5}}}
        - {text: "Whetstone, 20 coins: double damage", unless: whetstone, goto: whetstone}
        - {text: "One more heart, 12 coins", goto: heart}
        - {text: Goodbye, goto: end}
    - goto: menu
    - label: whetstone
      if: {coin: 20}
      say: There. Mind your fingers when you catch it.
      take: {coin: 20}
      give: whetstone
      goto: menu
    - goto: poor
    - label: heart
      if: {coin: 12}
      say: Hardly used. The last owner ran away.
      take: {coin: 12}
      give: heart_container
      goto: menu
    - {label: poor, say: "Your purse is too light. Slimes swallow coins, you know.", goto: menu}
  forge_crystals:
    - A gate opens when every crystal of its colour has been struck.
  forge_order:
    - "Foreman's rule: strike first, stack later. No blade flies through a box."
  cavern_slimes:
    - Once a fight begins on an island, there is no leaving until it is won.
  cavern_bats:
    - Bats swoop in straight lines. One blow fells them, if you are quick.
  cavern_bones:
    - The dead throw along rows and columns. Step aside, or stand behind a rock.
