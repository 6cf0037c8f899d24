"""Decks that several modules deal, and the ways in which they take house cards away."""
