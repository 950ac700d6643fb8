"""# Collision

Collision: rules for pairs, handlers for kinds, swept bodies and the thrown sword.
"""

from ._body import Body, Contact, CrowdMember, Response, SolidRect
from ._space import Space, ThrownSword

__all__ = ["Body", "Contact", "CrowdMember", "Response", "SolidRect", "Space", "ThrownSword"]
