"""asyncio on the engine's main thread."""
