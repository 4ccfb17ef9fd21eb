"""Bots, and playing a game with them."""
