"""The controls, input actions and sounds that the kit's own screens and boxes share."""
