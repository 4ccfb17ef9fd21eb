"""The panel beside the 3D view."""
