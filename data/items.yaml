# What the inventory says of each item, in this order. Its picture is the tile of its name.
items:
  potion: {name: Potions, description: Mends three hearts.}
  sword: {name: Sword, description: Comes back when thrown., stack: 1}
  whetstone: {name: Whetstone, description: Your sword bites deeper., stack: 1}
  key: {name: Keys, description: Each opens one door.}
  coin: {name: Coins, description: Traders take them.}
