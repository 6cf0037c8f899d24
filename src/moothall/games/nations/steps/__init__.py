"""The steps of a Turn. `turn.py` puts them in order."""
