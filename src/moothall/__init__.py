"""A game master in software for games of feudal intrigue."""
