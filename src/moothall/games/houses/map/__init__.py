"""The map and everything that stands on it, as the atlas draws them."""
