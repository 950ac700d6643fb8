# The lantern is lit: Wren's theme in D major.
tempo: 132
lead: horn
echo: 0.2
bass: 1 - - - 3 -
harmony: 1 2 3 4 3 2
drums: k . h . h .
bars:
  - D   | D5  -   -   E5  F#5 -
  - D   | A5  -   -   -   F#5 -
  - Em  | G5  -   -   F#5 E5  -
  - A   | C#5 -   -   -   A4  -
  - Bm  | D5  -   -   E5  F#5 -
  - G   | B5  -   A5  -   G5  -
  - A   | E5  -   -   F#5 E5  D5
  - A   | C#5 -   -   -   A4  -
  - D   | D5  -   -   E5  F#5 -
  - F#m | A5  -   -   -   C#6 -
  - G   | D6  -   -   B5  G5  -
  - D   | A5  -   F#5 -   D5  -
  - Em  | G5  -   -   F#5 E5  -
  - A   | E5  -   A4  -   C#5 -
  - D   | D5  -   -   -   -   -
  - D   | .   .   F#4 -   A4  -
