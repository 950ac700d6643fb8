"""# Stories

Stories: scripts, in Python or as data, that go on after a load, an undo or a redo.
"""

from ._file import load_stories
from ._script import StoryScript
from ._stories import Stories
from ._story import Item, Place, Story, StoryBook, story
from ._tower import Tower, TowerMonster

__all__ = [
    "Item",
    "Place",
    "Stories",
    "Story",
    "StoryBook",
    "StoryScript",
    "Tower",
    "TowerMonster",
    "load_stories",
    "story",
]
