"""The browser table: a view on the library, built on viser. It holds no rule of the game."""
