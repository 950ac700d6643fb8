"""# Dialogue and inventory

Dialogues, shops and inventories.
"""
