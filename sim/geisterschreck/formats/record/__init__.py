"""Records, which hold a whole game."""
