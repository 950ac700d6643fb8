"""# Stages

Stages seen from the side: their files, and their play.
"""
