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
    new_game: str
    begin: str
    not_loaded: str
    not_saved: str
    slot_taken: str
    overwrite: str
    save: str
    load: str
    empty: str
    damaged: str
    play: str
    pause: str

    full_screen_on: str
    full_screen_off: str
    settings_wrong: str
    settings_not_kept: str
    choose_control: str
    press_key: str
    press_button: str
    control_needed: str
    control_swapped: str
    control_lost: str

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
