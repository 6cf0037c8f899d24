"""Changing a game other than by playing it: take-backs, rewinds, corrections and adopted positions."""
