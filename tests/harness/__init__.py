"""What runs tests in and around the real engine. `docs/testing.md` is its manual."""

from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
