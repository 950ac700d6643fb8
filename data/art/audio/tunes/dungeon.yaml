# The Cellar and the Vault: on tiptoe, with room to think.
key: Am
tempo: 100
hall: 1.6
lead: flute
echo: 0.25
bass: 1 - . 1 3 - . .
harmony: . . 2 . . 3 2 .
drums: . . h . . . h .
sections:
  # A music box in the dark.
  - lead: bell
    bass: 1 - - - - - - -
    harmony: . . . . 3 - . .
    drums: ""
    bars:
      - Am  | E5  -   -   -   A4  -   -   -
      - F   | C5  -   -   -   A4  -   -   -
      - Dm  | D5  -   -   F5  E5  -   D5  -
      - E   | B4  -   -   -   -   -   .   .
  # The theme.
  - bars:
      - Am  | A4  .   C5  .   E5  -   D5  C5
      - Em  | B4  -   -   G4  E4  -   .   .
      - F   | A4  .   C5  .   F5  -   E5  D5
      - E   | E5  -   -   -   B4  -   .   .
      - Am  | A4  .   C5  .   E5  -   G5  E5
      - Dm  | F5  -   -   E5  D5  -   .   .
      - G   | D5  .   B4  .   G4  -   A4  B4
      - C   | C5  -   -   D5  E5  -   .   .
  # The lamp is lifted: Wren's theme, in the major.
  - bass: 1 - - - 3 - 4 -
    harmony: 1 3 4 3 2 3 4 3
    drums: k . h . . . h .
    bars:
      - C   | C5  -   -   D5  E5  -   G5  -
      - G   | G5  -   -   -   D5  -   -   -
      - F   | F5  -   -   E5  C5  -   A4  -
      - C   | E5  -   -   -   G4  -   .   .
      - F   | A4  -   -   C5  F5  -   A5  -
      - C   | G5  -   -   F5  E5  -   C5  -
      - Dm  | D5  -   -   E5  F5  -   D5  -
      - E   | E5  -   -   -   G#4 -   B4  -
  # The theme again, which now comes home.
  - lead: bell
    echo: 0.35
    bars:
      - Am  | A4  .   C5  .   E5  -   D5  C5
      - Em  | B4  -   -   G4  E4  -   G4  B4
      - F   | A4  .   C5  .   F5  -   E5  D5
      - Dm  | F5  -   D5  -   A4  -   D5  -
      - Am  | E5  -   C5  -   A4  -   .   C5
      - E   | B4  -   -   G#4 E4  -   G#4 -
      - Am  | A4  -   -   -   -   -   .   .
