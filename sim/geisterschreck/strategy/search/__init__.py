"""Where to put a furniture piece."""
