# A marker with the metadata `cutscene` begins one. Plans are in plans.yaml, lines in dialogues.yaml.
cutscenes:
  opening:
    - {move: hero, plan: look_up}
    - {look: king, wait: 2}
    - {say: opening_king, speaker: The Hollow King}
    - {move: king, plan: king_backs_away}
    - {say: opening_taunt, speaker: The Hollow King}
    - {event: hop, move: king, plan: king_jumps}
    - {event: slam, wait: 0.4}
    - {move: king, plan: king_leaves, remove: king}
    - {look: hero, say: opening_elder, speaker: Elder}
  showdown:
    - {look: king, wait: 0.6}
    - {say: showdown, speaker: The Hollow King}
    - {look: hero, wait: 0.3}
