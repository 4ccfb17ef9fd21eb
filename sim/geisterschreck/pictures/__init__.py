"""Still pictures and pages. Nothing here decides a verdict."""
