"""Quick estimates of who is seen, for thousands of spots at once. They never decide a verdict.

An estimate tries so many points of the ghost's outline, the likeliest first.
"""

CORNERS, RIM, FILLING = 16, 80, 512
EDGE = 1 + CORNERS + RIM
"""So many points come first: the centre, the corners and the rim. The others fill the outline evenly."""
POINTS = EDGE + FILLING

ROUGH, MEDIUM, FINE = 9, 49, EDGE + 32
