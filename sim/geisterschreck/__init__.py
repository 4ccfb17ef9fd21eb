"""An unofficial simulator of the board game Hotel Geisterschreck. See docs/python.md."""

from importlib import import_module

import lazy_loader

from geisterschreck.display import Drawable
from geisterschreck.messages import Message
from geisterschreck.text.language import ENGLISH

# The public names are in __init__.pyi. Each is imported on first use, so that `geisterschreck --help` loads no engine.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

Message.in_english = ENGLISH.fill
Drawable.painter = lambda thing: import_module(f"{__name__}.notebook").png_of(thing)
