"""Crowds: many walkers of one layer, held in arrays. Their steps are made by paths/native."""

from ._crowd import Crowd
from ._events import CrowdEvents

__all__ = ["Crowd", "CrowdEvents"]
