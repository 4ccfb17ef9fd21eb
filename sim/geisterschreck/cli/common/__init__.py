"""What several commands share, starting with their exit statuses."""

UNEXPECTED, BAD_INPUT, INTERRUPTED = 1, 2, 130
