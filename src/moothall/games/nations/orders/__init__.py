"""A Turn's orders: what is legal, how they are composed, and how they read."""
