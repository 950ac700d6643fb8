"""Exporting a game with its Python. Only the editor imports this."""
