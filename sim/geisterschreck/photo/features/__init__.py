"""What a plate shows, before any piece is known: edges, floor and colours."""
