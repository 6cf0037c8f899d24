"""Making a map, and drawing it and all that stands on it."""
