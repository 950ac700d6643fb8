# Stories, which a ZoneNode names as its Story Name. Their plans are in plans.yaml.
stories:
  opening:
    - {move: hero, plan: look_up}
    - {camera: king, wait: 2}
    - say: So this is the ember that lights your whole town. It is smaller than I expected.
      speaker: The Hollow King
    - {speaker: Wren, say: Put that back! I only just polished it.}
    - {move: king, plan: king_backs_away}
    - say: Three hundred years I have had cold feet. Buy candles, lamplighter.
      speaker: The Hollow King
    - {sound: hop, move: king, plan: king_jumps}
    - {sound: slam, wait: 0.4}
    - {move: king, plan: king_leaves, remove_figure: king}
    - camera: hero
    - say: Without the ember the great lantern is only a tall shed. Somebody must go after him.
      speaker: Elder
    - {speaker: Elder, say: Somebody with knees.}
    - {speaker: Wren, say: I will have it home by lighting-up time.}
    - event: checkpoint  # Nobody has to watch it twice.

  showdown:
    - {camera: king, wait: 0.6}
    - say: All this way, for one small coal? I have held it for hours, and I am still cold.
      speaker: The Hollow King
    - {speaker: Wren, say: It only works if you share it. That is what the lantern is for.}
    - say: SHARE? While my three crystals are dark, no blade can touch me!
      speaker: The Hollow King
    - {speaker: Wren, say: Lighting things is my job.}
    - {camera: hero, wait: 0.3}
    - event: checkpoint
