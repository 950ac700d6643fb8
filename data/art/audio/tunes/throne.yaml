# The Hollow Throne: a slow dance for a king with cold feet, in three.
key: Cm
tempo: 84
hall: 2.8
lead: horn
echo: 0.2
bass: 1 - - - 3 -
harmony: . . 2 - 3 -
drums: k . . . . .
sections:
  # A bell tolls.
  - lead: bell
    echo: 0.4
    bass: 1 - - - - -
    harmony: . . . . . .
    bars:
      - Cm  | C5  -   -   -   -   -
      - Ab  | C5  -   -   -   Eb5 -
      - Fm  | C5  -   -   -   -   -
      - G   | B4  -   -   -   G4  -
  # The King: Wren's theme, upside down.
  - bars:
      - Cm  | G4  -   -   F4  Eb4 -
      - Cm  | C4  -   -   -   Eb4 -
      - Fm  | F4  -   -   G4  Ab4 -
      - G   | G4  -   -   -   D4  -
      - Ab  | C5  -   -   Bb4 Ab4 -
      - Fm  | F4  -   Ab4 -   C5  -
      - Db  | Db5 -   -   C5  Ab4 -
      - G   | B4  -   -   -   .   .
  # Wren answers.
  - lead: flute
    harmony: 1 3 4 3 2 3
    drums: k . h . h .
    bars:
      - Cm  | C5  -   -   D5  Eb5 -
      - Cm  | G5  -   -   -   Eb5 -
      - Bb  | F5  -   -   Eb5 D5  -
      - Eb  | Bb4 -   -   -   G4  -
      - Ab  | C5  -   -   D5  Eb5 -
      - Fm  | Ab5 -   G5  -   F5  -
      - Eb  | G5  -   -   F5  Eb5 -
      - G   | D5  -   -   -   B4  -
  # The King has the last word, for now.
  - bass: 1 - 1 - 3 -
    harmony: 4 3 2 3 4 3
    drums: k . s . s k
    bars:
      - Cm  | G5  -   -   F5  Eb5 -
      - Cm  | C5  -   -   -   Eb5 -
      - Fm  | F5  -   -   G5  Ab5 -
      - Cm  | G5  -   -   -   Eb5 -
      - Db  | F5  -   -   Eb5 Db5 -
      - Cm  | Eb5 -   -   D5  C5  -
      - G   | D5  -   B4  -   G4  -
      - Cm  | C5  -   -   -   -   -
      - G   | .   .   G4  -   B4  -
