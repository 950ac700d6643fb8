"""# Screens

The screens that every game needs: title, pause, settings, save slots, items, stats and the end.
`GameScreens` gives a game all of them, and each can be used alone.
"""
