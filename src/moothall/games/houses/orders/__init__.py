"""A House's orders: what they may hold, how they are composed, and how they read."""
