"""The best line so far, even in a run that converges."""

from ...story.telling import Story
from ..boundary import leaves_a_pocket, pocket_line
from . import Overlay


def overlay(story: Story) -> Overlay:
    # A run that leaves a pocket has it drawn already.
    return Overlay(above=None if leaves_a_pocket(story) else pocket_line(story))
