"""Where a ghost can stand, and which doors would see it there."""
