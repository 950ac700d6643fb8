"""The project's files and modules, in a folder or in an exported game's pack."""
