"""Finding and weighing one piece's poses."""
