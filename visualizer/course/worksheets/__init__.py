"""Exercises to work by hand: a different one for each student, with its key."""
