# What the menus' scripts write. Texts that never change are in scenes/main.tscn.

# The title, saves and replays
game: Emberdeep
saved: Saved
loaded: Loaded
replay_differs: The replay differs from the run
drop_on_title: Drop puzzles on the title screen
watch: Watch your run
play: Play
pause: Pause

# Puzzles
open_file: Open a file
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
