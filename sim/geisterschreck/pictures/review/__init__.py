"""A review, or advice, as one page for a phone."""
