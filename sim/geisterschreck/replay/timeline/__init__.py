"""What a replay shows at each moment, and how that is built from a game or a scenario."""
