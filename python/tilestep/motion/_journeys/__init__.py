"""Route steps under way. Importing this tells movers how each kind unfolds."""

from .._movers.route_steps import Follow, MoveTo, Wander
from .._movers.unfolding import unfold
from .follow import FollowJourney
from .move_to import MoveToJourney
from .wander import WanderJourney

unfold.register(MoveTo, MoveToJourney)
unfold.register(Follow, FollowJourney)
unfold.register(Wander, WanderJourney)
