"""Looking ahead to the end of a game: what the builder plays by, and what a review judges by.

A value is the lead in points that a player may expect at the end: their score less the others' mean.
"""
