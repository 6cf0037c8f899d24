"""Gold and loans, wherever they come from."""
