"""# Dialogue and inventory

This page has what waits for the player's answer, the items that he carries, and the dialogue file.
`Conversations` holds the line or the choice that is waiting, whether it comes from a
[story](stories.md) or from a dialogue, and a `DialogueBox` shows it.

A dialogue is the older and smaller way to write a talk. For flags, sums, walks, or a talk that goes
on after a load, write a story. `load_stories` plays a dialogue file as stories, with no change to
the file.

::: tilestep.actors._dialogue.file

## Playing a dialogue

`Conversations.of(world)` plays one dialogue at a time, and later ones wait. The hero's [steering is
locked](steering-turns-and-fog.md#locks) meanwhile, and the rest of the world goes on. Cancelling
`talk` ends the conversation and the lock.

```python
from tilestep import Conversations, Inventory, World, load_dialogues

world, bag = World(), Inventory({"ore": 2})
talks = Conversations.of(world)
talk = world.spawn(talks.talk(load_dialogues("data/dialogues.yaml")["smith"], bag, "Smith"))
world.tick()
assert (talks.prompt.speaker, talks.prompt.text) == ("Smith", "Mind the sparks.")

for index in (0, 1, 0, 1):
    talks.answer(index)
    world.tick()
assert talk.result() == ("forged",) and bag.snapshot() == {"sword": 1}
```

Answers are [commands](world.md#commands), so a conversation replays. An answer to a past prompt, or
for a choice that is not on offer, is ignored.

A load or an undo ends every `talk`, and resumes none. A talk that is broken off, in that way or any
other, takes nothing from the player: what it took comes back. That no longer holds once the player
has got something for it, which is when a `give`, an `event` or a `shop` has followed the `take`, or
came before it since the latest choice.

## Translation

The dialogue box passes each speaker, line, choice and item name through `tr`. So they are keys in
Godot's translation tables, and a change of locale shows at once. Godot's template generator does
not read YAML, so add the keys yourself. A box of your own should show `prompt.translated(self.tr)`.
A shop has four more keys:

- `You have {count} {currency}.`
- `Buy {item} for {price} {currency}`
- `Sell {item} for {price} {currency}`
- `Leave`
"""
