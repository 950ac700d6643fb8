"""The main scene, used through real input events. The kit's screens have tests of their own."""

import pytest
from godot import OS, AudioServer, InputMap, load

from harness.menu_player import DOWN, PICTURES, START, A, B, MenuPlayer

pytestmark = pytest.mark.engine(assets=True, fps=20, display=bool(PICTURES), timeout=90)
RB = 10


class Player(MenuPlayer):
    main = None

    async def launch(self, folder):
        if self.main:
            self.main.free()
        main = self.main = load("res://scenes/main.tscn").instantiate()
        adventure = self.adventure = main.get_node("Adventure")
        adventure.saves_folder, adventure.recording_file = str(folder / "saves"), ""
        main.get_node("Screens").fade_time = 0.05
        main.get_node("Screens/Death").delay = main.get_node("Screens/Ending").delay = 0.05
        main.get_node("Screens/Settings").file = str(folder / "settings.yaml")
        self.node.add_child(main)
        await self.sees("New game")

    async def skip_talk(self):
        await self.plays()
        dungeon = self.adventure.dungeon
        for _ in range(100):
            for _ in range(30):
                dungeon.world.tick()
            if dungeon.may_act:
                return
            await self.keys("E")


@pytest.fixture
async def player(node, frames, tmp_path):
    player = Player(node, frames)
    await player.launch(tmp_path)
    yield player
    player.main.free()
    InputMap.load_from_project_settings()
    await frames(2)


async def test_a_saved_run_is_continued_and_watched_from_its_start(player, tmp_path):
    await player.keys("Enter")
    await player.skip_talk()
    await player.keys("Left Right Right Escape")
    await player.sees("Resume", "pause")
    dungeon = player.adventure.dungeon
    assert dungeon.title in player.texts
    cell, ticks = dungeon.cell, dungeon.world.ticks_played
    await player.click("Save")
    await player.keys("Enter")
    await player.pad(START)
    await player.click("Load")
    await player.sees(f"1:  {dungeon.title}", "slots")
    assert any(it.startswith("♥") for it in player.texts)

    await player.launch(tmp_path)
    await player.pad(A)
    await player.plays()
    assert player.adventure.dungeon.cell == cell
    await player.keys("Left")
    player.adventure.dungeon.progress.win()
    await player.sees("The lantern is lit", "ending")
    await player.keys("Enter")
    await player.sees("Replay", "replay")
    history = player.adventure.history
    assert history.playback.tick < ticks
    await player.keys("Right Right Space")
    assert (history.speed, history.paused) == (4, True)
    await player.keys("Space")
    playback = history.playback
    await player.sees("Watch your run")
    # The test's own `win` is no command, so the replay parts from the run there and no sooner.
    assert playback.tick > ticks + 10
    await player.click("Back to the title")
    await player.sees("Continue")
    assert player.main.screens.game is None


async def test_a_potion_is_drunk_in_a_pause_and_death_offers_a_retry(player):
    await player.click("New game")
    await player.skip_talk()
    hero, world = player.adventure.dungeon.player, player.adventure.dungeon.world
    for item in ("potion", "potion", "sword", "key", "coin", "whetstone"):
        hero.inventory.add(item)
    hero.take_damage(3)
    await player.keys("I")
    await player.sees("Potions", "inventory")
    now = world.now
    await player.keys("Enter Enter")
    assert (hero.hp, hero.inventory.count("potion"), world.now) == (hero.max_hp, 1, now)
    await player.keys("I Left")
    await player.frames(30)
    await player.photograph("hud")
    hero.take_damage(hero.hp)
    await player.sees("Your light fades", "death")
    await player.pad(B, A)
    await player.plays()
    assert hero.hp == hero.max_hp


async def test_a_key_chosen_in_the_first_release_wins_over_the_inventorys(player, tmp_path):
    (tmp_path / "settings.yaml").write_text("music: 7\ncontrols:\n  potion: [key I, button 10]\n")
    await player.launch(tmp_path)
    await player.click("New game")
    await player.skip_talk()
    hero = player.adventure.dungeon.player
    hero.inventory.add("potion", 2)
    hero.take_damage(3)
    await player.keys("I")
    assert (hero.inventory.count("potion"), player.entries) == (1, [])
    await player.pad(RB)
    assert player.entries == []
    await player.keys("Q")
    await player.sees("Potions")


async def test_the_title_has_the_games_name_volumes_and_controls(player):
    assert player.main.get_window().title == "Emberdeep"
    assert OS.get_user_data_dir().endswith("Tilestep")
    assert player.entries == ["New game", "Puzzles", "Crowd", "Settings", "Quit"]
    await player.photograph("title")
    await player.click("Settings")
    await player.sees("Music", "settings")
    assert [AudioServer.get_bus_volume_linear(it) for it in (1, 2)] == pytest.approx([0.49, 0.64])
    await player.click("Keys and buttons")
    await player.sees("Talk, use", "controls")


async def test_a_puzzle_is_played_with_undo_and_leads_to_the_next(player):
    def game():
        return player.main.get_node("Board").level.game

    await player.click("Puzzles")
    await player.pad(A)
    await player.sees("Moves 0")
    await player.keys("Right Right")
    await player.frames(6)
    await player.keys("Z")
    assert (game().moves, game().pushes) == (1, 0)
    await player.frames(8)
    for key in ["Right", "Right", "Left", "Left", "Down", "Right", "Right"]:
        await player.keys(key)
        await player.frames(1)
    await player.sees("Solved!")
    await player.keys("Enter")
    await player.sees("Moves 0")
    assert game().puzzle.number == 2
    await player.keys("Escape")
    await player.sees("✓ 8", "levels")
    assert player.marked.startswith("2.")


async def test_a_collection_is_chosen_or_dropped_and_a_wrong_one_explained(player, tmp_path):
    level = "#####\n#@$.#\n#####\nTitle: [b]Mine[/b]\n\n"
    (tmp_path / "many.sok").write_text(level * 20)
    (wrong := tmp_path / "wrong.xsb").write_text("#####\n#@$$.#\n######\n")
    player.main.puzzles.files.folder = tmp_path
    player.main.get_window().files_dropped.emit([str(wrong)])
    await player.sees("2 boxes but 1 goal", "faults")
    await player.keys("Enter")
    await player.click("Open a file")
    await player.pad(DOWN, A)
    await player.keys("Left")
    await player.sees("3/3", "pages")
    assert player.marked == "17. [b]Mine[/b]"
