"""Python in the engine's own debugger. Only a game that has a debugger connected imports this."""
