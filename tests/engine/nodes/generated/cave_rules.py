"""Each floor below the top has a wall at (1, 0)."""


def set_up(realm, scene):
    nums = scene.tile_nums("Top")

    def dig(name):
        floor = scene.new_floor(name, like="Top")
        floor["Things"].set_block(nums["wall"][0], 1, 0)
        return floor

    realm.load_floor = dig
    realm.add_hero(
        scene.floors["Top"]["Things"].dynamic_layer.create_dynamic(nums["hero"][0], 0, 0)
    )
    return scene
