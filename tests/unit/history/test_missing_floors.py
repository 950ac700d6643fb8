"""A floor that a snapshot has and the world lacks."""

import pytest

from tilestep import Floor, Realm, World


@pytest.mark.parametrize(("error", "warned"), [(KeyError("cave"), False), (OSError("gone"), True)])
def test_a_floor_that_its_loader_cannot_make_comes_back_bare(caplog, error, warned):
    def load_floor(name):
        raise error

    saved, world = World(), World()
    Realm(saved).add_floor(Floor(name="cave", world=saved))
    Realm(world, load_floor=load_floor)
    world.restore(saved.snapshot())
    assert world.hash() == saved.hash()
    assert ('floor "cave" comes back without its set-up: gone' in caplog.text) == warned
