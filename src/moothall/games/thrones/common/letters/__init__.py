"""The post: one mechanism for private letters, which each module of ravens runs by its own rules."""
