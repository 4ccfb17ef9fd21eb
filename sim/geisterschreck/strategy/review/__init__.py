"""What should I have done? A record's decisions against the best that the builder's search finds."""
