"""Whole games played by bots, to test rules and measure them."""
