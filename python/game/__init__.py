"""The game: its rules, which run without the engine, and its node scripts beside them."""
