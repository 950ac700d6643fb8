# What people say. Each names its dialogue in actors.yaml. A sign's text is on its node.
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
            - Take back a step, or begin the room again. I wish I had known that at your age.
        - text: Who is he?
          then:
            - A king who kept everything and shared nothing, until there was nothing left inside.
        - text: Keep the kettle on
          then:
            - On what? Hurry back.

  # The Forge, and the shop before the throne.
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
