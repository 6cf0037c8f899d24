"""The games. Nothing imports them: they are found through entry points."""
