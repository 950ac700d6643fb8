"""# Crowds

Crowds: many walkers of one layer, held in arrays. The C in `native` makes their steps.
"""
