"""Views that take another form when there are three classes or more."""
