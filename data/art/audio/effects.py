"""The recipe of each sound effect."""

from .synth import BELL, FLUTE, SAW, SINE, SQUARE, Samples, after, level, mix, noise, notes, tone


def effects() -> dict[str, Samples]:
    """Each effect by name. The number before a recipe is its peak: the frequent are the quiet."""
    thud = mix(tone(FLUTE, 0.12, 170, 70), noise(0.06, 400))
    click = noise(0.03, 2500)
    growl = mix(*(tone(SAW, 1.1, low, 1.7 * low, 1.5 * low, 45, decay=1.5) for low in (66, 73)))
    fanfare = notes(SQUARE, "A4 D5 F#5 A5 F#5 A5", 0.13, 0.25)
    recipes = {
        # Walking and puzzles
        "step": (0.09, mix(noise(0.05, 700), tone(SINE, 0.04, 180, 110))),
        "bump": (0.25, thud),
        "push": (0.28, mix(noise(0.24, 300, 1, 0.03), 0.3 * tone(SAW, 0.24, 65, 75, 60, decay=1))),
        "plate": (0.35, mix(click, after(0.04, notes(FLUTE, "G4 D5", 0.07, 0.22)))),
        "gate": (0.45, mix(noise(0.6, 200, 1), notes(SAW, "D2 E2 F2 G2 A2 B2", 0.09, 0.08))),
        "door": (0.4, mix(click, 0.4 * tone(SAW, 0.3, 130, 210, 180, decay=1), after(0.28, thud))),
        "locked": (0.3, mix(click, after(0.1, click), notes(SQUARE, "D3 C#3", 0.1, 0.1))),
        "hop": (0.22, tone(SQUARE, 0.16, 220, 520, 620, decay=2)),
        "slide": (0.13, mix(noise(0.2, 4000, 2, 0.04), 0.2 * tone(SINE, 0.2, 1700, 1500))),
        "stairs": (0.35, notes(FLUTE, "D5 A4 F4 D4 A3 D3", 0.1, 0.25)),
        "caught": (0.35, tone(SQUARE, 0.45, 600, 1100, 700, 1100, 700, 400, decay=1.5)),
        "crystal": (0.4, notes(BELL, "A5 E6 A6 C#7", 0.05, 0.7)),
        # Items
        "key": (0.35, notes(BELL, "D5 A5 D6", 0.07, 0.35)),
        "coin": (0.25, notes(BELL, "A5 F#6", 0.05, 0.22)),
        "heart": (0.35, notes(FLUTE, "F5 A5 C6 F6", 0.06, 0.25)),
        "drink": (0.3, mix(*(after(n / 9, tone(SINE, 0.1, 250, 500 + 130 * n)) for n in range(4)))),
        "chest": (0.4, mix(thud, after(0.12, notes(BELL, "D5 F#5 A5 B5 D6", 0.08, 0.5)))),
        # Fighting
        "throw": (0.3, mix(noise(0.2, 2000, 3, 0.06), 0.2 * tone(SINE, 0.2, 900, 350))),
        "catch": (0.22, mix(click, tone(BELL, 0.09, 700, 900))),
        "break": (0.45, mix(noise(0.28, 1800), 0.4 * notes(BELL, "F6 B5 D#6 G5", 0.04, 0.07))),
        "hit": (0.5, mix(noise(0.1, 1300), tone(SQUARE, 0.13, 340, 90))),
        "hurt": (0.55, mix(noise(0.12, 800), tone(SAW, 0.3, 520, 260, 330, 120, decay=2.5))),
        "slain": (0.45, mix(noise(0.4, 900), 0.6 * notes(SQUARE, "A4 E4 C4 F3", 0.05, 0.1))),
        "death": (0.5, mix(thud, notes(SQUARE, "A4 G4 F4 E4 C#4 D4", 0.2, 0.6))),
        "shoot": (0.25, mix(0.5 * noise(0.1, 1500), tone(SAW, 0.16, 900, 400, 220))),
        "battle": (0.5, mix(noise(0.5, 200), notes(SAW, "D3 D3 A3 G#3 D4", 0.1, 0.3))),
        "cleared": (0.4, notes(SQUARE, "A4 D5 E5 F#5 A5 D6", 0.09, 0.4)),
        "roar": (0.65, mix(growl, 2 * noise(1.1, 450, 2, 0.15))),
        "slam": (0.7, mix(tone(FLUTE, 0.5, 130, 50, 35), noise(0.6, 220))),
        "shield": (0.35, mix(click, *(tone(SINE, 0.3, pitch) for pitch in (830, 1270, 2210)))),
        "won": (0.5, mix(fanfare, after(0.8, 0.6 * notes(SQUARE, "D4 A4 F#5 D6", 0.02, 1.4)))),
        # Menus
        "select": (0.14, tone(FLUTE, 0.05, 880)),
        "confirm": (0.22, notes(FLUTE, "D5 A5", 0.06, 0.13)),
        "back": (0.2, notes(FLUTE, "A4 D4", 0.06, 0.13)),
        "talk": (0.1, tone(SQUARE, 0.05, 390, 440)),
        "buy": (0.3, mix(click, notes(BELL, "D6 A5 D6 F#6", 0.06, 0.25))),
        "undo": (0.16, tone(FLUTE, 0.12, 700, 330, decay=2)),
        "restart": (0.25, notes(FLUTE, "A5 E5 C5 A4 E5", 0.045, 0.16)),
        "save": (0.28, notes(BELL, "G5 D5 B5", 0.1, 0.4)),
    }
    return {name: level(samples, peak) for name, (peak, samples) in recipes.items()}
