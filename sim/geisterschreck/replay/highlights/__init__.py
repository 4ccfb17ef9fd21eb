"""A game cut down to its best moments."""
