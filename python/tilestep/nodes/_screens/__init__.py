"""# Screens

These nodes are the screens that every game needs: title, pause, settings, save slots, items, stats
and the end. They work with keys, a gamepad, the mouse and touch.

Add a `GameScreens` below your `GridWorld` or `GridLevel`, beside a `GridHistory`, and the game has
all of them with no code. Each can also be used alone.

| Screen | How the player gets there |
|---|---|
| `TitleScreen` | The game starts on it. |
| `PauseScreen` | He presses Escape or Start. |
| `ItemsScreen` | He presses I or the left shoulder button, or picks it on the pause screen. |
| `SlotsScreen`, `SettingsScreen` | He picks them on the title or the pause screen. |
| `EndScreen` | A story reaches `event: won` or `event: lost`, or the hero dies. |
| `StatsBar` | It is shown during play, if there is anything to show. |

## Changing a screen

Add that screen's node anywhere in the scene, and set its exports. It takes the place of the usual
one. A `Button` that you put below it becomes one more entry. The `theme` of the `GameScreens`
changes the look of all screens, and of the dialogue box.

## A screen of your own

Add a `MenuScreen`. Its `heading` and `text` are enough for credits. For rows that depend on the
game, extend it and override `fill`:

```py
from godot import exposed
from tilestep import Stories
from tilestep.nodes import MenuScreen


@exposed
class Journal(MenuScreen):
    def fill(self):
        flags = Stories.of(self.world).flags
        self.add_row("Find the smith", note="done" if flags.met_smith else "")
```

While a screen is open, the scene tree and the world are paused. Change the game from a screen by
sending a command, with `self.world.send`. It takes effect at once, and is recorded like any other.
"""
