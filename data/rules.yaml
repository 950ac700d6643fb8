# What is solid, and what can be pushed, is in the custom data of dungeon.tres.
rules:
  plate: {on_enter: onto_plate, on_leave: off_plate}
