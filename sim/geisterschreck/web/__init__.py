"""The browser table: a server that holds each visitor's place, and its client. Neither holds a rule of the game."""
