"""What is drawn over the 2D view, and what is clicked there."""
