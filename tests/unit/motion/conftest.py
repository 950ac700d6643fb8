import pytest

from tilestep import Floor, World


@pytest.fixture
def world():
    return World()


@pytest.fixture
def tile(world):
    return Floor(9, 9, world=world).add_layer("a").dynamic_layer.create_dynamic(1, 0, 0)


@pytest.fixture
def free_tile():
    """A tile outside any world."""
    return Floor(9, 9).add_layer("a").dynamic_layer.create_dynamic(1, 0, 0)
