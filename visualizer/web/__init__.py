"""The player, the playground and the report site."""
