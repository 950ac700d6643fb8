tiles:
  left: {atlas: [0, 0], walk: [left_1, left_2, left_3]}
  left_1: {atlas: [1, 0]}
  left_2: {atlas: [2, 0]}
  left_3: {atlas: [3, 0]}
  up: {atlas: [0, 1], walk: [up_1, up_2, up_3]}
  up_1: {atlas: [1, 1]}
  up_2: {atlas: [2, 1]}
  up_3: {atlas: [3, 1]}
  right: {atlas: [0, 2], walk: [right_1, right_2, right_3]}
  right_1: {atlas: [1, 2]}
  right_2: {atlas: [2, 2]}
  right_3: {atlas: [3, 2]}
  down: {atlas: [0, 3], walk: [down_1, down_2, down_3]}
  down_1: {atlas: [1, 3]}
  down_2: {atlas: [2, 3]}
  down_3: {atlas: [3, 3]}
faces:
  walker: {down: down, left: left, up: up, right: right}
