# Wren's theme: a slow waltz in D minor.
tempo: 120
lead: flute
echo: 0.2
bass: 1 - - - 3 -
harmony: 1 3 4 3 2 3
bars:
  - Dm | D5  -   -   E5  F5  -
  - Dm | A5  -   -   -   F5  -
  - C  | G5  -   -   F5  E5  -
  - Am | C5  -   -   -   A4  -
  - Bb | D5  -   -   E5  F5  -
  - Gm | Bb5 -   A5  -   G5  -
  - A  | E5  -   -   F5  E5  D5
  - A  | C#5 -   -   -   .   .
  - Dm | D5  -   -   E5  F5  -
  - F  | A5  -   -   -   C6  -
  - Gm | Bb5 -   -   A5  G5  -
  - Dm | A5  -   F5  -   D5  -
  - Gm | G5  -   -   F5  D5  -
  - A  | E5  -   A4  -   C#5 -
  - Dm | D5  -   -   -   -   -
  - A  | .   .   E4  -   A4  -
