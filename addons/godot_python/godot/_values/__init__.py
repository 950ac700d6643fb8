"""The built-in value types, and conversions between them and Python's."""
