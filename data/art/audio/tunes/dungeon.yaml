# On tiptoe, in A minor, with room to think.
tempo: 100
lead: flute
echo: 0.25
bass: 1 - . 1 3 - . .
harmony: . . 2 . . 3 2 .
drums: . . h . . . h .
bars:
  - Am | A4  .   C5  .   E5  -   D5  C5
  - Em | B4  -   -   G4  E4  -   .   .
  - F  | A4  .   C5  .   F5  -   E5  D5
  - E  | E5  -   -   -   B4  -   .   .
  - Am | A4  .   C5  .   E5  -   G5  E5
  - Dm | F5  -   -   E5  D5  -   .   .
  - G  | D5  .   B4  .   G4  -   A4  B4
  - C  | C5  -   -   D5  E5  -   .   .
  - Dm | F5  -   D5  -   A4  -   D5  -
  - Am | E5  -   C5  -   A4  -   .   C5
  - F  | A4  -   -   C5  F4  -   A4  -
  - E  | G#4 -   B4  -   E4  -   .   .
