"""The commands: the only code that prints. Heavy imports wait until a command needs them."""

from .commands import main

__all__ = ["main"]
