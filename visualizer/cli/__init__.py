"""The commands: the only code that prints. Heavy imports wait until a command needs them."""

from . import checking as checking  # adds its command to main
from . import worksheets as worksheets
from .commands import main

__all__ = ["main"]
