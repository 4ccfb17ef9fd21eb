"""The hall in 3D in the browser, through viser."""
