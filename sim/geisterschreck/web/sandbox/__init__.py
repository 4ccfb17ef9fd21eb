"""A visitor's own hall, to set up by hand and to ask about."""
