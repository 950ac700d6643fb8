# Wren's theme at a run, in D minor.
tempo: 176
lead: square
echo: 0.12
bass: 1 1 4 1 1 4 1 3
harmony: 4 3 2 4 3 2 4 3
drums: k h s h k k s h
bars:
  - Dm | D5  -   D5  E5  F5  -   A5  -
  - Dm | G5  F5  E5  F5  D5  -   A4  -
  - Bb | Bb4 -   Bb4 C5  D5  -   F5  -
  - C  | E5  D5  C5  D5  E5  -   G5  -
  - Dm | D5  -   D5  E5  F5  -   A5  -
  - Gm | Bb5 -   A5  G5  D5  -   G5  -
  - A  | A5  -   E5  -   C#5 D5  E5  G5
  - Dm | F5  -   D5  -   -   -   .   .
  - Gm | G5  -   -   D5  -   -   Bb4 -
  - Dm | F5  -   -   D5  -   -   A4  -
  - Eb | G5  -   -   Eb5 -   -   Bb4 -
  - Dm | A4  D5  F5  A5  -   -   .   .
  - Bb | Bb5 -   -   F5  -   -   D5  -
  - Gm | G5  -   A5  -   Bb5 -   G5  -
  - A  | A5  .   A5  .   G5  F5  E5  D5
  - A  | C#5 -   E5  -   A4  -   B4  C#5
