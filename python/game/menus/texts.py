"""The shape of data/menu_texts.yaml. A text that is missing there is reported at the start."""

from dataclasses import dataclass

from tilestep import load_data


@dataclass(frozen=True, slots=True)
class Texts:
    """What the menus' scripts write. `str.format` fills in the names in braces."""

    game: str
    saved: str
    loaded: str
    replay_differs: str
    drop_on_title: str
    watch: str
    play: str
    pause: str

    open_file: str
    broken: str
    folder_up: str
    folder: str
    fault: str
    more_faults: str
    solved: str
    counters: str

    crowd_keys: str
    crowd_buttons: str
    frame_time: str
    walkers: str


TEXTS = load_data("res://data/menu_texts.yaml", Texts)
