"""A stage in the engine: what is drawn, what stops bodies, and where the camera goes."""

import pytest
from godot import (
    CharacterBody2D,
    CollisionShape2D,
    Color,
    Image,
    Input,
    Rect2,
    Rect2i,
    RectangleShape2D,
    RenderingServer,
    SubViewport,
    Vector2,
    Vector2i,
)

from engine.nodes.stage import BOX, make_layer
from tilestep import ActorSystem, FaceDirection, Stairs, TileRule
from tilestep.nodes import GridLevel, GridWorld, StageLevel

pytestmark = pytest.mark.engine(display=True, fps=10)

HEAD = """
map cave
world 800 100
camera 0 0 800 100
player_spawn 20 90
collision 0 90 800 10
"""
BATTLE = """
battle_zone hall 320 0 16 100 304 0 208 100
spawn bat 480 90
endbattle_zone
"""
RED, GREEN, BLUE, WHITE, YELLOW = "ff0000", "00ff00", "0000ff", "ffffff", "ffff00"


@pytest.fixture
def screen(node):
    viewport = SubViewport()
    viewport.size = Vector2i(200, 100)
    viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
    viewport.canvas_item_default_texture_filter = 0
    node.add_child(viewport)
    return viewport


@pytest.fixture
def make(tmp_path):
    image = Image.create_empty(16, 16, False, Image.FORMAT_RGBA8)
    for index, color in enumerate([RED, GREEN, BLUE, WHITE]):
        image.fill_rect(Rect2i(index % 2 * 8, index // 2 * 8, 8, 8), Color(color))
    image.save_png(str(tmp_path / "four.png"))

    def make(text="", playable=True):
        (tmp_path / "cave.map").write_text(HEAD + text)
        level = StageLevel()
        level.name, level.file, level.playable = "Cave", str(tmp_path / "cave.map"), playable
        return level

    return make


async def colors(screen, *points):
    for _ in range(2):
        await RenderingServer.frame_post_draw
    image = screen.get_texture().get_image()
    return [image.get_pixel(*point).to_html(False) for point in points]


def put(level, x):
    level.play.runner.entity.move_to(x / 32, 80 / 32)


async def test_roles_are_drawn_in_their_order_whatever_the_file_has(screen, make):
    roles = ["BackgroundFar", "BackgroundMid", "LevelVisual", "PropsBack", "PropsFront"]
    paints = ["1 0 0", "0 1 0", "0 0 1", "1 1 1", "1 1 0"]
    layers = [
        f"layer l{n} {role} 1\nrect {n * 4} 0 100 100 {paint} 1\nendlayer\n"
        for n, (role, paint) in enumerate(zip(roles, paints, strict=True))
    ]
    screen.add_child(make("".join(reversed(layers))))
    points = [(n * 4 + 1, 5) for n in range(5)] + [(20, 88)]  # The last is on the hero.
    assert await colors(screen, *points) == [RED, GREEN, BLUE, WHITE, YELLOW, YELLOW]


async def test_sprites_tiles_and_fallbacks(screen, make, engine_log):
    engine_log.expect("gone.png")
    engine_log.expect('lies outside "four.png"')
    level = make("""
        tileset t four.png 8 8 0 0 0 1
        tileset u gone.png 8 8 0 0 0 1
        layer l LevelVisual 1
        rect_sprite 0 0 32 32 0 0 0 1 four.png
        rect_sprite_src 40 0 32 32 0 0 0 1 four.png 0 8 8 8
        rect_sprite 80 0 8 8 1 1 0 1 gone.png
        tile_rect t 100 0 5 2 1 0 0 0
        tile_rect t 100 20 5 2 1,1 0 0 0
        tile_rect u 100 40 5 2 0 0 0 1
        tile_rect t 100 60 5 2 7 1 0 0
        endlayer
    """)
    screen.add_child(level)
    assert await colors(screen, (4, 4), (28, 28), (70, 2), (84, 4)) == [RED, WHITE, BLUE, YELLOW]
    corners = [(139, y + 15) for y in (0, 20, 40, 60)]
    assert await colors(screen, *corners) == [GREEN, WHITE, BLUE, RED]
    assert await colors(screen, (140, 15)) != [GREEN]


async def test_an_empty_or_oversized_image_gives_the_fallback(screen, make, tmp_path, engine_log):
    engine_log.expect('"empty.png" is damaged')
    engine_log.expect('"wide.png" is too large')
    (tmp_path / "empty.png").touch()
    Image.create_empty(16385, 1, False, Image.FORMAT_L8).save_png(str(tmp_path / "wide.png"))
    sprites = "rect_sprite 0 0 8 8 1 0 0 1 empty.png\nrect_sprite 8 0 8 8 0 1 0 1 wide.png"
    screen.add_child(make(f"layer l LevelVisual 1\n{sprites}\nendlayer"))
    assert await colors(screen, (4, 4), (12, 4)) == [RED, GREEN]


async def test_parallax_follows_a_camera_that_keeps_to_its_bounds(screen, make, frames):
    level = make("layer l BackgroundFar 0.25\nrect 160 0 4 9 1 0 0 1\nendlayer")
    screen.add_child(level)
    assert await colors(screen, (161, 4)) == [RED]
    assert level.view_rect == Rect2(0, 0, 200, 100)
    put(level, 790)
    await frames(13)
    assert level.view_rect == Rect2(600, 0, 200, 100)
    assert await colors(screen, (11, 4)) == [RED]


async def test_keys_run_jump_and_show_the_overlay(screen, make, frames):
    screen.add_child(level := make())
    before = await colors(screen, (150, 95))
    x, y = level.play.runner.entity.position
    await frames(3)
    for action in (actions := ("move_right", "jump", "debug_overlay")):
        Input.action_press(action)
    await frames(3)
    for action in actions:
        Input.action_release(action)
    to_x, to_y = level.play.runner.entity.position
    assert to_x > x and to_y < y
    assert level.debug_overlay and await colors(screen, (150, 95)) != before


async def test_a_battle_holds_the_camera_until_it_is_won(screen, make, frames):
    screen.add_child(level := make(BATTLE))
    events = []
    level.battle_started.connect(events.append)
    level.battle_won.connect(lambda zone: events.append(f"{zone} won"))
    put(level, 325)
    await frames(11)
    assert level.view_rect.position.x == pytest.approx(304, abs=0.1)
    level.play.enemies_of("hall")[0].actor.take_damage(9)
    await frames(11)
    assert level.view_rect.position.x == pytest.approx(225, abs=0.1)
    assert events == ["hall", "hall won"]


async def test_the_engines_bodies_are_stopped(screen, make, frames):
    screen.add_child(make(playable=False))
    body, holder = CharacterBody2D(), CollisionShape2D()
    holder.shape = RectangleShape2D()
    body.add_child(holder)
    body.position = Vector2(50, 60)
    screen.add_child(body)
    await frames(3)
    assert body.move_and_collide(Vector2(0, 50))
    assert body.position.y == pytest.approx(80, abs=1)


async def test_the_grid_hero_comes_by_stairs_fights_and_outlasts_a_reload(
    screen, make, frames, tmp_path
):
    world, attic, cave = GridWorld(), GridLevel(), make(BATTLE, playable=False)
    attic.name, cave.enemy_tile = "Attic", "box"
    for level in attic, cave:
        make_layer(level, {(0, 0): BOX, (2, 0): BOX})
        world.add_child(level)
    screen.add_child(world)
    people = attic.get_child(0).dynamic_layer
    hero = world.realm.add_hero(people.transfer_to_dynamic(0, 0))
    hero.terrain.set_cell_rule(1, 0, TileRule(stairs=Stairs("Cave", (18, 1))))
    await frames(2)
    assert not cave.visible and screen.get_camera_2d() is None

    await hero.mover.step(FaceDirection.RIGHT).run()
    await hero.mover.step(FaceDirection.RIGHT, 3).run()
    await frames(2)
    (enemy,) = cave.play.enemies_of("hall")
    assert cave.visible and cave.view_rect.has_point(Vector2(21.5 * 16, 24))
    assert (
        cave.get_child(0).view_of(enemy.tile) and enemy.tile.num == cave.get_child(0).tiles["box"]
    )
    await hero.mover.step(FaceDirection.DOWN, 9).run()
    assert hero.tile.y == 4

    (tmp_path / "cave.map").write_text(HEAD + "collision 0 0 800 20")
    cave.reload()
    await hero.mover.step(FaceDirection.UP, 9).run()
    assert hero.tile.y == 2 and not ActorSystem.of(world.world).entities

    hero.change_floor("Attic", 0, 0)
    await frames(2)
    assert screen.get_camera_2d() is None and screen.canvas_transform.origin == Vector2()


def test_a_wrong_file_keeps_the_stage_and_a_missing_one_gives_the_whitebox(
    screen, make, tmp_path, engine_log
):
    engine_log.expect('cave.map:7: .*"colision"')
    engine_log.expect("whitebox")
    screen.add_child(level := make())
    play = level.play
    (tmp_path / "cave.map").write_text(HEAD + "colision 1 1 1 1")
    level.reload()
    assert level.play is play
    level.file = str(tmp_path / "none.map")
    assert level.definition.id != "cave" and level.play.runner
