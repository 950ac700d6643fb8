"""Emberdeep, exported for the web and played in Chromium."""

import pytest

from game.migrations import MIGRATIONS
from harness import CHECKOUT, browser
from tilestep import Saves, load_recording, load_scene


@pytest.fixture(scope="module")
def build(launcher, tmp_path_factory):
    return browser.exported(launcher.imported_checkout, tmp_path_factory.mktemp("web"))


def test_the_playthrough_ends_in_the_desktop_s_hash_with_a_clean_console(build):
    with browser.playing(build, paced=False) as game:
        pace = ("--disable-render-loop", "--fixed-fps", 10)
        game.open(*pace, "--", "--verify", "res://data/playthrough.replay")
        state = game.wait_for("the replay ended in the state", timeout=1800)
        game.page.wait_for_timeout(2000)  # for what the ending says
        assert game.problems == []
    assert state == load_recording(CHECKOUT / "data" / "playthrough.replay").hash


# Counts the engine's frames, and tells the console what becomes of its sound.
WATCH = """
const request = requestAnimationFrame;
window.drawn = 0;
requestAnimationFrame = (callback) => request((time) => (callback(time), drawn++));
AudioContext = class extends AudioContext {
    constructor(...options) {
        super(...options);
        this.suspend();  // as for a player: Playwright's own scripts count as input
        this.addEventListener("statechange", () => console.log("sound is", this.state));
    }
};
"""
READ_QUICK_SAVE = """async () => {
    const done = (asked) => new Promise((then) => (asked.onsuccess = () => then(asked.result)));
    const store = await done(indexedDB.open("/userfs"));
    const files = () => store.transaction("FILE_DATA").objectStore("FILE_DATA");
    const name = (await done(files().getAllKeys())).find((it) => it.endsWith("/quick.save"));
    const file = name && (await done(files().get(name)));
    store.close();
    return file ? [...file.contents].map((byte) => byte & 255) : [];
}"""


class Player:
    """Plays with the browser's own input events, at ten frames to a second of the game."""

    def __init__(self, game, folder):
        self.game, self.page, self.folder = game, game.page, folder
        self.tools = game.page.context.new_cdp_session(game.page)
        self.page.add_init_script(WATCH)

    def load_page(self):
        self.game.open("--fixed-fps", 10)
        self.game.wait_for("Build configuration")
        self.wait(4)

    def wait(self, frames):
        self.page.wait_for_function(f"drawn >= {self.page.evaluate('drawn') + frames}", polling=50)

    def press(self, *keys, then=3):
        for key in keys:
            self.page.keyboard.press(key)
            self.wait(then)

    def touch(self, *points):
        for index, (x, y) in enumerate(points):
            event = {
                "type": "touchMove" if index else "touchStart",
                "touchPoints": [{"x": x, "y": y}],
            }
            self.tools.send("Input.dispatchTouchEvent", event)
        self.tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.wait(8)

    def look(self, name):
        self.page.screenshot(path=self.folder / f"{name}.png")

    def saved_cell(self):
        """Where the hero is, by a quick save, which the desktop's kit takes from the browser."""
        earlier = self.page.evaluate(READ_QUICK_SAVE)
        self.press("F5")
        for _ in range(200):
            if (content := self.page.evaluate(READ_QUICK_SAVE)) != earlier:
                break
            self.wait(1)
        assert content != earlier, "the save did not reach the browser's store"
        (self.folder / "quick.save").write_bytes(bytes(content))
        built = load_scene(CHECKOUT / "scenes" / "dungeon.tscn").build()
        Saves(built.world, self.folder, version=len(MIGRATIONS) + 1).load("quick")
        return built.realm.hero.tile.x, built.realm.hero.tile.y


def test_it_plays_by_keys_and_by_touch_through_a_save_and_a_reload(build, tmp_path):
    """The pictures are left in pytest's folder."""
    with browser.playing(build, has_touch=True) as game:
        player = Player(game, tmp_path)
        player.load_page()
        player.look("title")
        assert "sound is running" not in game.lines
        player.press("Enter", then=40)  # New game
        assert "sound is running" in game.lines
        player.press(*["Enter"] * 9, then=10)  # the opening
        start = player.saved_cell()
        player.press("ArrowRight", "ArrowRight")
        x, y = player.saved_cell()
        assert x > start[0] and y == start[1] and game.problems == []

        player.load_page()
        player.press("Enter", then=12)  # Continue
        player.look("continued")
        assert player.saved_cell() == (x, y)
        player.touch((300, 250), (300, 200), (300, 120))
        assert player.saved_cell() == (x, y - 1)
        player.touch((320 - 3 * 32, 176))
        player.look("tapped")
        assert player.saved_cell()[0] < x and game.problems == []
