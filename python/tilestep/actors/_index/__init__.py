"""Finding what is near a box."""
