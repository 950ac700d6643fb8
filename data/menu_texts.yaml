# What the menus' scripts write. Texts that never change are in scenes/menus/.

# The title, saves and replays
game: Emberdeep
saved: Saved
loaded: Loaded
replay_differs: The replay differs from the run
drop_on_title: Drop puzzles on the title screen
new_game: A new game takes the place of the autosave.
begin: Begin
not_loaded: This save cannot be loaded
not_saved: The game was not saved
slot_taken: Slot {slot} holds a game.
overwrite: Overwrite
save: Save
load: Load
empty: Empty
damaged: Damaged
play: Play
pause: Pause

# Settings and controls
full_screen_on: "On"
full_screen_off: "Off"
settings_wrong: "The settings file is wrong: {cause}"
settings_not_kept: "The settings cannot be kept: {cause}"
choose_control: Choose a control to change it.
press_key: Press a key for {action}, or wait.
press_button: Press a button for {action}, or wait.
control_needed: "{action} needs {control}. Change that first."
control_swapped: "{action} had {control}, and now has {instead}."
control_lost: "{action} had {control}, and has lost it."

# Puzzles
broken: broken
folder_up: up
folder: folder
fault: "Line {line}: {cause}"
more_faults: …and {count} more
solved: Solved!
counters: Moves {moves}   Pushes {pushes}

# The crowd
crowd_keys: "Q E: count   Space: mood   Z X: zoom"
crowd_buttons: "LB RB: count   A: mood   Y X: zoom"
frame_time: "{ms:.1f} ms a frame"
walkers: "{count:,} walkers"
