"""Crowds: many walkers of one layer, held in arrays. Their steps are made by paths/native."""

from .crowd import Crowd
from .events import CrowdEvents

__all__ = ["Crowd", "CrowdEvents"]
