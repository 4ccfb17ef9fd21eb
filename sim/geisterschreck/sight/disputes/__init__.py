"""How sure the verdict on one ghost is."""
