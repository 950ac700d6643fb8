"""The main scene: what leads from one screen to the next."""

import argparse
import asyncio
from collections.abc import Coroutine, Sequence
from dataclasses import asdict
from typing import Any

from godot import OS, CanvasItem, Node, Vector2i, exposed, load, onready

from tilestep import Recording, SaveError

from ..view.sound import Sound
from .adventure import AUTOSAVE, Adventure
from .demo import play_demo
from .fade import Fade
from .overlay import Overlay
from .puzzles import Puzzles
from .screen import Screen
from .screens import Screens
from .settings import Settings
from .slots import SLOTS, Slots, clock, hearts
from .texts import TEXTS

_ITEMS = "sword", "key", "coin", "potion", "whetstone", "heart_container"
_ALWAYS_SHOWN = "key", "coin", "potion"
_COMMANDS = {"Undo": "history.undo", "Restart": "history.restart", "Retry": "game.retry"}


@exposed
class Main(Node):
    """Each part of the game is a coroutine, and `go` leaves one for the next."""

    adventure = onready(Adventure, "Adventure")
    screens = onready(Screens, "Screens")
    overlay = onready(Overlay, "Above/Overlay")
    puzzles = onready(Puzzles, "Puzzles")
    fade = onready(Fade, "Above/Fade")

    _part: asyncio.Task[None] | None = None

    def _ready(self) -> None:
        # Not the project's name, which also names the folder where players' saves are.
        self.get_window().title = TEXTS.game
        self.get_window().min_size = Vector2i(320, 180)
        self.get_window().files_dropped.connect(self._dropped)
        self.screens.child("Settings", Settings).read()
        parser = argparse.ArgumentParser(prog=TEXTS.game, allow_abbrev=False)
        parser.add_argument("--demo", action="store_true", help="play by itself, then quit")
        parser.add_argument("--picture", metavar="PNG", help="save the demo's last frame")
        for option in ("--record", "--watch", "--verify"):  # The GridHistory carries these out.
            parser.add_argument(option, metavar="FILE")
        options, _ = parser.parse_known_args(list(OS.get_cmdline_user_args()))
        if options.demo:
            self.fade.reveal()
            self.go(play_demo(self.adventure, options.picture))
        elif options.record or options.watch or options.verify:
            self.go(self.play(arguments=True))
        else:
            self.go(self.title())

    def _notification(self, what: int) -> None:
        if what == Node.NOTIFICATION_WM_CLOSE_REQUEST:
            self.adventure.autosave()

    def _dropped(self, files: Sequence[str]) -> None:
        if self.adventure.running:
            self.overlay.say(TEXTS.drop_on_title)
        else:
            self.go(self.play_puzzles(files[0]))

    def go(self, part: Coroutine[Any, Any, None]) -> None:
        """End the part that is running, and begin another."""
        if self._part is not None and self._part is not asyncio.current_task():
            self._part.cancel()
        self._part = asyncio.create_task(part)

    def screen(self, name: str) -> Screen:
        """One of the scene's screens."""
        return self.screens.child(name, Screen)

    async def set_scene(self, backdrop: str = "", music: str = "") -> None:
        """Fade out, and clear all away but one backdrop."""
        await self.fade.cover()
        self.screens.clear()
        self.overlay.note.hide()
        self.overlay.show_replay(False)
        self.adventure.end()
        self.puzzles.end()
        if hall := self.get_node_or_null("CrowdHall"):
            hall.free()
        self.get_tree().paused = False
        for name in ("Night", "Dawn"):
            self.child(f"Backdrop/{name}", CanvasItem).visible = name == backdrop
        Sound.of(self).play_music(music)

    async def title(self) -> None:
        """The first screen."""
        await self.set_scene("Night", "title")
        self.fade.reveal()
        screen, saves = self.screen("Title"), self.adventure.slots()
        whole = [save.name for save in saves if not save.problem]
        screen.offer(Continue=bool(whole), Load=bool(saves))
        screen.button("Quit").visible = not OS.has_feature("web")  # A page cannot close itself.
        screen.forget_focus()
        while True:
            match await self.screens.choose(screen):
                case "Continue":
                    return self.go(self.play(whole[0]))
                case "New":
                    question = TEXTS.new_game
                    if AUTOSAVE not in whole or await self.screens.confirm(question, TEXTS.begin):
                        return self.go(self.play())
                case "Load":
                    if slot := await self.pick_save():
                        return self.go(self.play(slot))
                case "Puzzles":
                    await self.puzzles.run()
                case "Crowd":
                    return self.go(self.crowd())
                case "Settings":
                    await self.settings()
                case "Quit":
                    await self.fade.cover()
                    return self.get_tree().quit()

    async def crowd(self) -> None:
        """The great hall, until the player leaves it."""
        await self.set_scene(music="dungeon")
        self.add_child(hall := load("res://scenes/crowd.tscn").instantiate())
        self.fade.reveal()
        await hall.left
        self.go(self.title())

    async def settings(self) -> None:
        """The screens keep what is changed on them."""
        self.screen("Settings").forget_focus()
        while await self.screens.choose(self.screen("Settings")) == "Controls":
            await self.screens.choose(self.screen("Controls"))

    async def play_puzzles(self, file: str) -> None:
        """Open a collection that was dropped on the window."""
        await self.set_scene("Night", "title")
        self.fade.reveal()
        await self.puzzles.run(file)
        self.go(self.title())

    async def play(self, slot: str | None = None, *, arguments: bool = False) -> None:
        """The dungeon, from its start or from a save, and the screens that interrupt it."""
        adventure, tree = self.adventure, self.get_tree()
        await self.set_scene()
        tree.paused = True
        await adventure.begin(arguments=arguments)
        if slot is not None and not await self.load(slot):
            return self.go(self.title())
        self.overlay.show_replay(adventure.watching)
        self.fade.reveal()
        while True:
            tree.paused = False
            reason = await adventure.interrupted
            if reason == "watched":  # Of `--watch`: the player takes over.
                adventure.history.stop_watching()
                self.overlay.show_replay(False)
            if adventure.outcome == "won":
                return self.go(self.ending())
            if reason == "watched" and not adventure.outcome:
                continue
            tree.paused = True
            answer = self.get_viewport().gui_get_focus_owner()  # In an open dialogue.
            if not await self.pause(self.screen("Death" if adventure.outcome else "Pause")):
                adventure.autosave()
                return self.go(self.title())
            self.screens.clear()
            if answer and answer.is_visible_in_tree():
                answer.grab_focus()

    async def pause(self, screen: Screen) -> bool:
        """The menu of a pause or of death. False if the player leaves for the title."""
        dungeon = self.adventure.dungeon
        screen.write(Floor=dungeon.title)
        screen.offer(Undo=dungeon.undo.can_undo)
        screen.forget_focus()
        while True:
            match choice := await self.screens.choose(screen):
                case "Resume" | "Back" if not self.adventure.outcome:
                    return True
                case "Undo" | "Restart" | "Retry":
                    dungeon.world.send(_COMMANDS[choice])
                    return True
                case "Inventory":
                    if await self.inventory():
                        return True
                case "Save":
                    if await self.save():
                        return True
                case "Load":
                    if (slot := await self.pick_save()) and await self.load(slot):
                        return True
                case "Settings":
                    await self.settings()
                case "Title":
                    return False

    async def inventory(self) -> bool:
        """What the hero carries. True if she drinks a potion."""
        screen, dungeon = self.screen("Inventory"), self.adventure.dungeon
        player = dungeon.player
        screen.write(Hearts=hearts(player.hp, player.max_hp))
        for item in _ITEMS:
            count = player.inventory.count(item)
            screen.write(**{f"{item}_count": count})
            screen.child(f"%{item}", CanvasItem).visible = count > 0 or item in _ALWAYS_SHOWN
        needed = "potion" in player.inventory and player.hp < player.max_hp
        screen.offer(Drink=needed and dungeon.may_act)
        if drinks := await self.screens.choose(screen) == "Drink":
            dungeon.world.send("game.drink")
        return drinks

    async def pick_save(self) -> str | None:
        """The slot that the player wants to load, if any."""
        screen, saves = self.screens.child("Slots", Slots), self.adventure.slots()
        screen.list_slots(saves, saving=False)
        problems = {save.name: save.problem for save in saves}
        while slot := SLOTS.get(await self.screens.choose(screen)):
            if (problem := problems[slot]) is None:
                return slot
            await self.screens.tell(TEXTS.not_loaded, problem)
        return None

    async def load(self, slot: str) -> bool:
        """Load into the dungeon that is there, or say why not."""
        try:
            self.adventure.history.saves.load(slot)
        except SaveError as error:
            self.fade.reveal()
            await self.screens.tell(TEXTS.not_loaded, error.faults[0].cause)
            return False
        return True

    async def save(self) -> bool:
        """Let the player choose a slot, and write it. False if he goes back."""
        screen, saves = self.screens.child("Slots", Slots), self.adventure.slots()
        screen.list_slots(saves, saving=True)
        while slot := SLOTS.get(await self.screens.choose(screen)):
            taken = any(save.name == slot for save in saves)
            question = TEXTS.slot_taken.format(slot=slot)
            if not taken or await self.screens.confirm(question, TEXTS.overwrite):
                try:
                    self.adventure.history.saves.save(slot)
                except SaveError as error:
                    await self.screens.tell(TEXTS.not_saved, error.faults[0].cause)
                else:
                    return True
        return False

    async def ending(self) -> None:
        """The end of the story, and the run once more for those who like."""
        screen, history = self.screen("Ending"), self.adventure.history
        counters = asdict(self.adventure.dungeon.counters)
        screen.write(time=clock(history.saves.play_time), **counters)
        run = history.recorder.stop() if history.recorder else None
        screen.offer(Watch=run is not None)
        screen.forget_focus()
        while True:
            await self.set_scene("Dawn", "ending")
            self.fade.reveal()
            while (choice := await self.screens.choose(screen)) == "Back":
                pass
            if run is None or choice == "Title":
                return self.go(self.title())
            await self.watch(run)

    async def watch(self, run: Recording) -> None:
        """Show a recording to its end, or until the player stops it."""
        await self.set_scene()
        await self.adventure.begin(run)
        self.overlay.show_replay(True)
        self.fade.reveal()
        await self.adventure.interrupted
        self.get_tree().paused = True
