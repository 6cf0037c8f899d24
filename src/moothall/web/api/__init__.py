"""The JSON API under /api/v1/. Its controllers only translate: the work is done in `tables`."""
