"""Dialogues, shops and inventories."""
