"""Answers in the making. People shape them by gestures, and the rules say whether they are legal."""
