"""Collision: rules for pairs, handlers for kinds, swept bodies and the thrown sword.

It is the one package that moves entities, and what runs for every body on every tick uses their
slots directly, to save a call each. `Entity` says which slots those are.
"""

from ._body import Body, Contact, CrowdMember, Response, SolidRect
from ._space import Space
from ._sword import ThrownSword

__all__ = ["Body", "Contact", "CrowdMember", "Response", "SolidRect", "Space", "ThrownSword"]
