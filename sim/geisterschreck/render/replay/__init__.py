"""Replays. A game or a scenario becomes a `Script`, and each kind of output is a view of that."""
