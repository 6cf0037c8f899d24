"""Notices by e-mail and through Apprise. They say that a table wants attention, and nothing of its game."""
