"""The controls and input actions that the kit's own screens share."""
