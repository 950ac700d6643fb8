# Drops of water over the glowing deep, in E minor.
tempo: 80
lead: bell
echo: 0.4
bass: 1 - - - - - 3 -
harmony: 1 - 3 - 2 - 3 -
drums: k k . . . . . .
bars:
  - Em | B4  -   -   E5  G5  -   F#5 -
  - C  | E5  -   -   -   -   -   G4  -
  - Am | A4  -   -   C5  E5  -   D5  -
  - Em | B4  -   -   -   -   -   .   .
  - Em | B4  -   -   E5  G5  -   B5  -
  - F  | A5  -   -   -   F5  -   C5  -
  - Am | E5  -   -   D5  C5  -   A4  -
  - B  | B4  -   -   -   D#5 -   -   -
