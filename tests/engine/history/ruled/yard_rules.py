"""The rules of yard.tscn."""


class Dice:
    def __init__(self, realm, scene):
        self.floors, self.roll = list(scene.floors), realm.world.random.randrange(10**6)
        realm.world.add_state("dice", self)

    def snapshot(self):
        return {"roll": self.roll}


def set_up(realm, scene):
    return Dice(realm, scene)
