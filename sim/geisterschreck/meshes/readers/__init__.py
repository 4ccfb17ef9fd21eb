"""A reader for each format. It gives the file's triangles, or refuses by name what it cannot read.

They are our own because the libraries' readers pass over what they do not know, which makes a verdict wrong. A damaged
file may raise any exception; `reading` turns that into a message.
"""
