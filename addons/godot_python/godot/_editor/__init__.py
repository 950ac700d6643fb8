"""What only the editor needs. A game never imports this, and an export leaves it out."""
