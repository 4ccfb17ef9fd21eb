"""Every sentence that a player reads, in English and German, and the move notation."""
