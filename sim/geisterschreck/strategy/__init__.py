"""Hiding maps, the furniture search, bots, tournaments and the learning environment."""
