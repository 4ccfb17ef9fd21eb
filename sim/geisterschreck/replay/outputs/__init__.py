"""The kinds of file that a timeline is written as."""
