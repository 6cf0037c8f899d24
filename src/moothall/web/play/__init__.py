"""The game page and the rulebook, drawn from scenes and forms alone."""
