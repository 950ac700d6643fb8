"""# Movers

Steps and plans, the movers that run them, and the tiles that they move.
"""
