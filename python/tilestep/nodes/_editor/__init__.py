"""The tools in Godot's editor. The add-on's plugin starts them, and no build has them."""
