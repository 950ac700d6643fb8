"""# Saves

Saves in named slots.
"""
