"""The panel that sets a tile's name, rule, faces and walk frames."""
