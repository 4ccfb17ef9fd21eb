"""From photos of a real table to a Hall."""
