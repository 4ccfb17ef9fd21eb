"""From a mesh file to a Shape: reading, repair, and convex parts."""
