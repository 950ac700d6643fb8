stats: {atk: 10, gold: 250}
items:
  potion:
    name: Tonic
    description: Makes you stronger.
    use: [{set: stats.atk += 5}]
  key: {description: Opens the cellar.}
  map:
    name: Old map
    picture: coin
    stack: 1
    keep: true
    use: [{say: The ember is yours!}, {event: won}]
