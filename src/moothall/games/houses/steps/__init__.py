"""The steps of a Turn, one to a file. `turn` puts them in order."""
