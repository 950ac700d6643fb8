"""# The rules of pieces

The things that a designer places on a floor, and their rules.
"""
