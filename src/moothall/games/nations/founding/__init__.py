"""Set-up: the map, the nation sheets and Turn 0."""
