"""Games that people and bots play at the table."""
