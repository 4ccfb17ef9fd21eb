"""Pictures. Nothing here decides a verdict."""
