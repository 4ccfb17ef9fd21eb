"""The picture of a look, and its parts."""
