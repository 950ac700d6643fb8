"""# Data files

Data files: how they are found and read, and how their faults are told.
"""
