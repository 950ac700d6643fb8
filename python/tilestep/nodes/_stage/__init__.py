"""A stage file as a level: its picture, its camera, its input and its node."""
