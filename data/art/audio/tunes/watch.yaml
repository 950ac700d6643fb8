# The Barracks and the Icehouse: a muffled march that freezes over.
key: Gm
tempo: 108
hall: 1.4
lead: square
echo: 0.15
bass: 1 . 3 . 1 . 3 .
harmony: . 2 . 2 . 2 . 3
drums: k . h h k . h .
sections:
  # The round of the guards.
  - bars:
      - Gm  | G4  .   .   G4  Bb4 .   D5  .
      - Gm  | D5  -   C5  Bb4 G4  -   .   .
      - Cm  | C5  .   .   C5  Eb5 .   G5  .
      - D   | F#5 -   -   -   D5  -   .   .
      - Gm  | G4  .   .   G4  Bb4 .   D5  .
      - Eb  | Eb5 -   D5  C5  Bb4 -   G4  -
      - D   | A4  .   A4  Bb4 A4  .   F#4 .
      - Gm  | G4  -   -   -   .   .   .   .
  # Ice.
  - lead: bell
    echo: 0.45
    bass: 1 - - - - - - -
    harmony: 1 2 3 4 3 2 3 4
    drums: ""
    bars:
      - Eb  | G5  -   -   -   Bb5 -   -   -
      - Bb  | F5  -   -   -   D5  -   -   -
      - Cm  | Eb5 -   -   F5  G5  -   C6  -
      - Gm  | Bb5 -   -   A5  G5  -   -   -
      - Eb  | G5  -   -   -   Bb5 -   G5  -
      - F   | A5  -   -   G5  F5  -   C5  -
      - Bb  | D5  -   -   Eb5 F5  -   Bb5 -
      - D   | A5  -   -   -   F#5 -   -   -
  # Holding her breath.
  - lead: flute
    harmony: . . . . . . . .
    drums: k . . . k . . .
    bars:
      - Cm  | G4  .   Eb4 .   .   .   G4  .
      - Gm  | Bb4 .   G4  .   .   .   Bb4 .
      - Cm  | C5  .   G4  .   Eb5 .   C5  .
      - D   | D5  .   A4  .   F#4 .   A4  .
  # The round again, with the whole company.
  - lead: horn
    drums: k . s h k k s h
    bars:
      - Gm  | G4  .   .   G4  Bb4 .   D5  .
      - Gm  | G5  -   F5  Eb5 D5  -   Bb4 -
      - Cm  | C5  .   .   C5  Eb5 .   G5  .
      - Bb  | F5  -   -   Eb5 D5  -   .   .
      - Eb  | Eb5 .   .   Eb5 G5  .   Eb5 .
      - Gm  | D5  -   C5  Bb4 G4  -   Bb4 -
      - D   | A4  .   A4  Bb4 A4  .   F#4 .
      - Gm  | G4  -   -   -   .   .   D4  .
