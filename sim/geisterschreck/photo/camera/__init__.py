"""From a photo and its corners to a plate with its camera."""
