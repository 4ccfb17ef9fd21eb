"""What is drawn, the renderer that draws it, and its export as glTF."""
