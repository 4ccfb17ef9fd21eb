"""The bots that hide, and what they reckon with."""
