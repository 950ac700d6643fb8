# The Forge and the Glowing Deep: hammers, and then drops of water.
key: Em
tempo: 90
hall: 2.4
lead: bell
echo: 0.4
bass: 1 - - - - - 3 -
harmony: 1 - 3 - 2 - 3 -
drums: k k . . . . . .
sections:
  # The smith's song.
  - lead: horn
    echo: 0.15
    bass: 1 - 1 . 3 - 1 .
    harmony: . . 4 . . . 4 3
    drums: k . s . k k s .
    bars:
      - Em  | E4  -   -   G4  B4  -   B4  -
      - D   | A4  -   -   G4  F#4 -   D4  -
      - Em  | E4  -   -   G4  B4  -   E5  -
      - Bm  | D5  -   -   -   B4  -   .   .
      - C   | C5  -   -   B4  G4  -   E5  -
      - G   | D5  -   -   C5  B4  -   G4  -
      - Am  | A4  -   B4  C5  E5  -   C5  -
      - B   | B4  -   -   -   F#4 -   .   .
  # Drops of water.
  - bars:
      - Em  | B4  -   -   E5  G5  -   F#5 -
      - C   | E5  -   -   -   -   -   G4  -
      - Am  | A4  -   -   C5  E5  -   D5  -
      - Em  | B4  -   -   -   -   -   .   .
      - Em  | B4  -   -   E5  G5  -   B5  -
      - F   | A5  -   -   -   F5  -   C5  -
      - Am  | E5  -   -   D5  C5  -   A4  -
      - B   | B4  -   -   -   D#5 -   -   -
  # The cavern opens, and Wren's theme is heard from afar.
  - lead: flute
    echo: 0.3
    harmony: 1 3 4 3 2 3 4 3
    drums: k . . . h . . .
    bars:
      - Em  | E5  -   -   F#5 G5  -   B5  -
      - G   | B5  -   -   -   G5  -   D5  -
      - D   | A5  -   -   G5  F#5 -   D5  -
      - C   | E5  -   -   -   G5  -   -   -
      - Am  | C5  -   -   D5  E5  -   A5  -
      - Em  | G5  -   -   F#5 E5  -   B4  -
      - B   | F#5 -   -   -   D#5 -   B4  -
      - Em  | E5  -   -   -   -   -   .   .
