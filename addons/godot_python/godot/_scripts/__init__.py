"""Python as a script language: its resources, and their instances on objects."""
