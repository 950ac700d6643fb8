# What is solid, and what can be pushed, is in the custom data of dungeon.tres.
rules:
  plate: {on_enter: onto_plate, on_leave: off_plate}
cells:
  Room:
    - {at: [8, 1], on_interact: knock}
    - {at: [9, 1], on_interact: knock}
