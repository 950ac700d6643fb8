"""The limits that all level files share. Each lies well above real use."""

MAX_FILE_BYTES = 64_000_000
"""One file. A reader whose format is never that large sets a lower limit of its own."""
MAX_CELLS = 2**24
"""The cells of one file, over all its layers or levels."""
