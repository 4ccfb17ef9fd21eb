"""One screen for each thing that the table does. Each says what to show, and answers clicks and drags."""
