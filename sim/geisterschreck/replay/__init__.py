"""Replays. A game or a scenario becomes a `Timeline`, and each output is a view of that."""
