# What is solid is in the custom data of tiles.tres.
rules:
  box: [solid, pushable]
  box_on_plate: [solid, pushable]
  plate: {on_enter: onto_plate, on_leave: off_plate}
