"""The evidence for a dispute, as a page or a picture."""
