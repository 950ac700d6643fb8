"""A story changes the party."""

import tilestep as ts


def game(steps):
    world = ts.World()
    realm, stories = ts.Realm(world), ts.Stories.of(world)
    people = ts.Floor(9, 1, name="road", world=world).add_layer("people").dynamic_layer
    realm.add_hero(people.create_dynamic(1, 1, 0))
    dog = stories.figures["dog"] = people.create_dynamic(2, 7, 0)
    stories.add(ts.load_stories("t", text=f"stories: {{meet: [{steps}]}}"))
    stories.start("meet")
    world.tick()
    return world, realm, dog


def test_a_figure_trails_the_hero_from_joining_until_leaving():
    world, realm, dog = game("join_party: dog, join_party: dog, wait: 1, leave_party: dog")
    world.run(realm.hero.mover.step(ts.FaceDirection.RIGHT, 3).run())
    assert realm.party.members == (dog,) and dog.x == 3
    world.advance(1)
    assert realm.party.members == ()


def test_a_story_that_fails_sends_its_newcomer_back(caplog):
    _, realm, dog = game("join_party: dog, join_party: cat")
    assert 'unknown figure "cat"' in caplog.text
    assert realm.party.members == () and dog.x == 7
    caplog.clear()
