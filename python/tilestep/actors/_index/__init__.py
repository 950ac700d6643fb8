"""# Finding entities

Where things are, and finding them by that. It knows no entity or actor.
"""
