"""Edition files, which describe what is in a box of the game."""
