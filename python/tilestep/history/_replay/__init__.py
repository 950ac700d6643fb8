"""# Recordings

Recording a world, and playing it back.
"""
