"""What a hand does with pieces: set down, lean, push, lift and put back, and find room. It knows no game."""
