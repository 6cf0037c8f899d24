"""Who people are: accounts, guests and API tokens."""
