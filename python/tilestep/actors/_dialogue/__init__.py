"""# Dialogue and inventory

This page is about talks, their answers, and the items that a player carries. `Conversations` holds
the line or the choice that is waiting, whether it comes from a [story](stories.md) or from a
dialogue, and a `DialogueBox` shows it.

A dialogue is the older and smaller way to write a talk. For flags, sums, walks, or a talk that goes
on after a load, write a story. `load_stories` plays a dialogue file as stories, with no change to
the file.

## The dialogue file

Under `dialogues`, each dialogue is a list of steps.

```yaml
# data/dialogues.yaml
dialogues:
  smith:
    - Mind the sparks.
    - label: menu
      say: What do you need?
      choices:
        - text: Show me your wares
          shop: {currency: coin, sells: {potion: 5}, buys: {pelt: 2}}
        - text: I have the ore
          if: {ore: 2}
          take: {ore: 2}
          give: sword
          event: forged
          then:
            - {say: It is heavy., speaker: You}
        - {text: Nothing, goto: end}
    - goto: menu
```

A step is a line of text, in quotes if it has a colon or a `#`, or a mapping with some of these
keys. The keys act in this order, however you write them.

- `label` gives the step a name within its dialogue.
- `if` and `unless` skip the step if the player lacks any of the items of `if`, or has any of those
  of `unless`.
- `say` is a line, and `speaker` says it. By default that is whoever is talked to, and with `""` it
  is nobody.
- `choices` are the answers to that line.
- `take` and `give` hand items over. `take` takes as many as there are, so guard a price with `if`.
- `event` is a name that the game hears.
- `shop` has a `currency` item, and the prices of what it `sells` and `buys`. Its stock has no end.
- `then` holds more steps.
- `goto` leads to a label, or else to a dialogue of this file, or to the `end`.
- `else` holds the steps to take in place of a skipped one.

A choice is a text, or a mapping with `text` and any of `if`, `unless`, `take`, `give`, `event`,
`shop`, `then` and `goto`. It is hidden unless its condition holds. After it, the dialogue goes on
below the choices.

Items are written `key`, `[key, map]` or `{coin: 5}`. To remember something, give an item that
stands for it, or use a story's flags.

`load_dialogues` and `tilestep check` report [faults](data-files.md) with their lines, among them a
jump that leads nowhere or goes round with nothing said. The [limits of data
files](data-files.md) apply, and a count or a price is at most 1,000,000,000.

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
