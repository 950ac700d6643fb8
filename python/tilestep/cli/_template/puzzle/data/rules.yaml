# What tiles do. What is solid or pushable is in the custom data of tiles.tres.
rules:
  plate: {on_enter: onto_plate, on_leave: off_plate}
  plate_down: {on_enter: onto_plate, on_leave: off_plate}
