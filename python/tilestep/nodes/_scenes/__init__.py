"""Reading a scene as data, and running its rules."""
