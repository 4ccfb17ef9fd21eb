"""The game's rules. They decide what is allowed, and ask physics and sight for everything geometric."""
