"""What all level files share."""
