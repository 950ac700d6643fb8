# What tiles do. What is solid is in the custom data of tiles.tres.
rules:
  crops: {cost: 5}  # a click leads round them if it can
