"""What a page can ask for. A command's parameters are its JSON, and one that gives a result changes nothing."""
